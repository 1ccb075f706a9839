import { ColorSwatch, Group, Paper, Progress, Select, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import { SENSOR_TYPES, type SensorType } from '#shared/nxt/ports';
import type { Reading, SensorRow } from '#shared/tools/nxt/fields';
import { callTool } from '../live/store';
import { PAINT } from '#shared/nxt/paint';

const NO_ECHO = 255;
const LABELS: Record<SensorType, string> = {
  touch: 'Touch',
  light: 'Light',
  sound: 'Sound',
  ultrasonic: 'Ultrasonic',
  color: 'Colour',
  temperature: 'Temperature',
};

/** `share` is how full the bar is, from 0 to 1. */
function present({ value, units }: Reading): { text: string; share: number; paint?: string } {
  if (typeof value === 'boolean') return { text: value ? 'Pressed' : 'Released', share: Number(value) };
  if (typeof value === 'object')
    return { text: value.name[0] + value.name.slice(1).toLowerCase(), share: 0, paint: PAINT[value.name] };
  if (units === 'cm') return { text: value === NO_ECHO ? 'No echo' : `${value} cm`, share: value / NO_ECHO };
  if (units === 'degC') return { text: `${value.toFixed(1)} °C`, share: (value + 20) / 140 };
  return { text: String(value), share: value / 1023 };
}

function Value({ sensor }: { sensor: SensorRow }): ReactElement {
  if ('error' in sensor) {
    return (
      <Text size="xs" c="red" lineClamp={3} title={sensor.error}>
        {sensor.error.replace(/^\w+: /, '')}
      </Text>
    );
  }
  if ('raw_value' in sensor) {
    return (
      <Text size="sm" c="dimmed">
        {sensor.configured_type
          ? `A program has the port. Raw value ${sensor.raw_value}.`
          : 'Pick the type to get a reading.'}
      </Text>
    );
  }
  const { text, share, paint } = present(sensor);
  return (
    <>
      <Group gap="xs" mb={6}>
        {paint && <ColorSwatch color={paint} size={22} />}
        <Text fz={24} fw={600} lh={1.2} data-testid="value">
          {text}
        </Text>
      </Group>
      {!paint && <Progress value={share * 100} size="sm" transitionDuration={0} aria-label="Level" />}
    </>
  );
}

export function SensorCard({ sensor }: { sensor: SensorRow }): ReactElement {
  const { port, configured_type } = sensor;
  const declare = (chosen: string | null): void => {
    const sensor_type = SENSOR_TYPES.find((type) => type === chosen);
    if (sensor_type) void callTool('read_sensor', { port, sensor_type });
  };
  return (
    <Paper withBorder p="sm" h={112} role="group" aria-label={`Sensor ${port}`}>
      <Group justify="space-between" mb={10}>
        <Text fw={700}>{port}</Text>
        <Select
          size="xs"
          w={130}
          variant="filled"
          aria-label={`Type of sensor ${port}`}
          placeholder="Not set"
          allowDeselect={false}
          value={configured_type}
          data={SENSOR_TYPES.map((value) => ({ value, label: LABELS[value] }))}
          onChange={declare}
        />
      </Group>
      <Value sensor={sensor} />
    </Paper>
  );
}
