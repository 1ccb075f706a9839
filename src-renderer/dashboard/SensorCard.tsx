import { Button, Group, Select, Paper, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import { SENSOR_LABELS, SENSOR_TYPES } from '#shared/devices/nxt/ports';
import type { SensorView } from '#shared/devices/nxt/view';
import { callTool } from '../live/requests';
import { useBrick, useLive } from '../live/store';
import { explainFormatted } from '../wording/errors';
import { SensorReading } from './SensorReading';
import { Sparkline } from './Sparkline';

const OPTIONS = [
  { value: 'none', label: 'No sensor' },
  ...SENSOR_TYPES.map((value) => ({ value, label: SENSOR_LABELS[value] })),
];
const ZEROABLE = ['light', 'ambient_light', 'color', 'ultrasonic'] as const;

const Setup = memo(function Setup({ port, type, zero }: Pick<SensorView, 'port' | 'type' | 'zero'>): ReactElement {
  const declare = (chosen: string | null): void => {
    const sensor_type = SENSOR_TYPES.find((known) => known === chosen);
    void (sensor_type
      ? callTool('read_sensor', { port, sensor_type })
      : callTool('forget_sensor', { port, what: 'type' }));
  };
  const zeroable = ZEROABLE.find((known) => known === type);
  const toggleZero = (sensor_type: (typeof ZEROABLE)[number]): void =>
    void (zero === undefined
      ? callTool('zero_sensor_reference', { port, sensor_type })
      : callTool('forget_sensor', { port, what: 'zero' }));
  return (
    <Group gap={6} wrap="nowrap">
      <span className="port">{port}</span>
      <Select
        w={124}
        variant="filled"
        aria-label={`Type of sensor ${port}`}
        data={OPTIONS}
        value={type ?? 'none'}
        onChange={declare}
      />
      {zeroable && (
        <Button variant="default" size="compact-xs" h={26} fw={500} ml="auto" onClick={() => toggleZero(zeroable)}>
          {zero === undefined ? 'Zero' : 'Clear zero'}
        </Button>
      )}
    </Group>
  );
});

function Value({ sensor: { port, type, row, zero, isFresh } }: { sensor: SensorView }): ReactElement {
  if (row && 'value' in row) {
    return (
      <>
        <SensorReading reading={row} zero={zero} isFresh={isFresh} />
        <Sparkline channel={`sensor:${port}:${type}`} />
      </>
    );
  }
  if (row && 'error' in row) {
    const text = explainFormatted(row.error, { device: 'nxt', state: useLive.getState().state });
    return (
      <Text size="xs" c="var(--danger)" lineClamp={3} lh={1.25} title={text}>
        {text}
      </Text>
    );
  }
  return (
    <Text size="xs" c="dimmed">
      {row
        ? `A program has the port. Raw value ${row.raw_value}.`
        : type
          ? 'Reading…'
          : 'Pick what is plugged in here to get a reading.'}
    </Text>
  );
}

export function SensorCard({ port }: { port: number }): ReactElement | undefined {
  const sensor = useBrick(({ sensors }) => sensors.find((one) => one.port === port));
  return (
    sensor && (
      <Paper p={10} role="group" aria-label={`Sensor ${port}`}>
        <Setup port={port} type={sensor.type} zero={sensor.zero} />
        <Group h={46} mt={6} gap={8} wrap="nowrap">
          <Value sensor={sensor} />
        </Group>
      </Paper>
    )
  );
}
