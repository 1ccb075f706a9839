import { Button, Group, Paper, SimpleGrid, Slider, Text } from '@mantine/core';
import { ChartLine } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ToolInput } from '#shared/catalog';
import { IconButton } from '../../app/IconButton';
import { Section } from '../../app/Section';
import { showMessage } from '../../live/messages';
import { callTool, ROUTINE } from '../../live/requests';
import { showOnChart } from '../../telemetry/view';
import { InstallButton } from './install';
import { useBoard } from './use-board';

interface Sensor {
  channel: string;
  label: string;
  unit: string;
  /** What the simulator calls it, and the slider's ends. */
  simulated: [name: keyof ToolInput<'microbit_simulate'>, least: number, most: number];
}

const TEMPERATURE: Sensor = {
  channel: 'temperature',
  label: 'Temperature',
  unit: '°C',
  simulated: ['temperature_celsius', -5, 50],
};
const SENSORS: Sensor[] = [
  TEMPERATURE,
  { channel: 'light', label: 'Light', unit: 'of 255', simulated: ['light_level', 0, 255] },
  { channel: 'heading', label: 'Heading', unit: '°', simulated: ['heading_degrees', 0, 359] },
  ...(['x', 'y', 'z'] as const).map((axis): Sensor => ({
    channel: `accel_${axis}`,
    label: `Tilt ${axis.toUpperCase()}`,
    unit: 'mg',
    simulated: [axis, -2000, 2000],
  })),
];

async function calibrate(): Promise<void> {
  showMessage({ kind: 'warning', text: 'Tilt the micro:bit until all its LEDs are lit.' });
  if (await callTool('microbit_calibrate_compass', {}))
    showMessage({ kind: 'done', text: 'The compass is calibrated.' });
}

function SensorCard({ channel, label, unit, simulated: [name, least, most] }: Sensor): ReactElement {
  const value = useBoard(({ values }) => values[channel]);
  const isSimulated = useBoard((board) => board.simulated);
  const needsCalibration = useBoard(({ values }) => channel === 'heading' && value === undefined && 'field' in values);
  return (
    <Paper p={10} role="group" aria-label={label}>
      <Group justify="space-between" gap={0} wrap="nowrap">
        <Text size="xs" c="dimmed" truncate>
          {label}
        </Text>
        <IconButton
          size="sm"
          variant="subtle"
          color="gray"
          icon={ChartLine}
          label={`Chart ${label}`}
          onClick={() => showOnChart([`microbit:${channel}`])}
        />
      </Group>
      {needsCalibration ? (
        <Button size="compact-xs" variant="default" mt={4} onClick={() => void calibrate()}>
          Calibrate
        </Button>
      ) : (
        <div className="reading" data-testid="value">
          {value ?? '–'}{' '}
          <Text span size="xs" c="dimmed">
            {unit}
          </Text>
        </div>
      )}
      {isSimulated && value !== undefined && (
        <Slider
          mt={4}
          size="xs"
          min={least}
          max={most}
          label={null}
          thumbSize={12}
          thumbLabel={`Simulated ${label}`}
          defaultValue={value}
          onChange={(chosen) => void callTool('microbit_simulate', { [name]: chosen }, ROUTINE)}
        />
      )}
    </Paper>
  );
}

export function Sensors(): ReactElement {
  const isBasic = useBoard(({ program }) => program === 'basic');
  return (
    <Section title="Sensors">
      <SimpleGrid cols={3} spacing={8}>
        {(isBasic ? [TEMPERATURE] : SENSORS).map((sensor) => (
          <SensorCard key={sensor.channel} {...sensor} />
        ))}
      </SimpleGrid>
      {isBasic && (
        <Paper p="sm">
          <Text size="sm" mb="xs">
            This board runs a basic program. Ours is quicker, and adds the other sensors, the pins, and a live view of
            the display.
          </Text>
          <InstallButton />
        </Paper>
      )}
    </Section>
  );
}
