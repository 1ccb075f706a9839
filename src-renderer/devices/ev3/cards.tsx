import { Group, Paper, Select, Text } from '@mantine/core';
import { ChartLine, ChevronsLeft, ChevronsRight, Minus, Plus } from 'lucide-react';
import { memo, useRef, type ReactElement } from 'react';
import { ev3Channel, quantityOfMode } from '#shared/devices/ev3/channels';
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import type { Ev3MotorView, Ev3SensorView } from '#shared/devices/ev3/view';
import { IconButton } from '../../app/IconButton';
import { showOnChart, usePreferences } from '../../app/preferences';
import { MotorFace } from '../../dashboard/MotorFace';
import { HoldButton } from '../../jog/HoldButton';
import { callLeashed } from '../../jog/leash';
import { addStep } from '../../jog/steps';
import { callTool } from '../../live/requests';
import { useIsLatched } from '../../live/store';

const MOST_DEGREES_OWED = 5;

const NAMES: Record<string, string> = {
  'lego-ev3-l-motor': 'Large',
  'lego-ev3-m-motor': 'Medium',
  'lego-nxt-motor': 'NXT',
  'lego-ev3-touch': 'Touch',
  'lego-ev3-color': 'Colour',
  'lego-ev3-us': 'Ultrasonic',
  'lego-ev3-gyro': 'Gyro',
  'lego-ev3-ir': 'Infrared',
  'lego-nxt-touch': 'Touch',
  'lego-nxt-us': 'Ultrasonic',
  'lego-nxt-light': 'Light',
  'lego-nxt-sound': 'Sound',
};

export function ChartButton({ what, channels }: { what: string; channels: string[] }): ReactElement {
  return <IconButton icon={ChartLine} label={`Chart ${what}`} size={26} onClick={() => showOnChart(channels)} />;
}

function EmptyPort({ kind, port }: { kind: 'Motor' | 'Sensor'; port: string | number }): ReactElement {
  return (
    <Paper p={10} role="group" aria-label={`${kind} ${port}`}>
      <Group gap={6}>
        <span className="port">{port}</span>
        <Text size="xs" c="dimmed">
          No {kind.toLowerCase()}
        </Text>
      </Group>
    </Paper>
  );
}

const MotorControls = memo(function MotorControls({ port }: { port: Ev3MotorPort }): ReactElement {
  const { jogSpeed: speed_pct, stepDegrees } = usePreferences();
  const isLatched = useIsLatched();
  // The brick ends a move a little off its target, which would add up from step to step.
  const owed = useRef(0);
  const step = (by: number): void =>
    void addStep('ev3_jog', port, async () => {
      const degrees = by + owed.current;
      const ending = await callLeashed('ev3_move_motor', { port, degrees, speed_pct }).ended;
      const missing = ending.result?.ok ? degrees - ending.result.travelled_degrees : 0;
      owed.current = Math.abs(missing) <= MOST_DEGREES_OWED ? missing : 0;
      return ending;
    });
  const stepper = { flex: 1, disabled: isLatched };
  return (
    <Group gap={4} wrap="nowrap">
      <HoldButton
        icon={ChevronsLeft}
        label={`Hold to run ${port} backwards`}
        command={{ ports: [port], powers: [-speed_pct] }}
      />
      <IconButton
        {...stepper}
        icon={Minus}
        label={`Step ${port} back ${stepDegrees}°`}
        onClick={() => step(-stepDegrees)}
      />
      <IconButton
        {...stepper}
        icon={Plus}
        label={`Step ${port} forward ${stepDegrees}°`}
        onClick={() => step(stepDegrees)}
      />
      <HoldButton
        icon={ChevronsRight}
        label={`Hold to run ${port} forwards`}
        command={{ ports: [port], powers: [speed_pct] }}
      />
      <ChartButton what={`motor ${port}`} channels={[ev3Channel.position(port), ev3Channel.speed(port)]} />
    </Group>
  );
});

export function MotorCard({ port, motor }: { port: Ev3MotorPort; motor?: Ev3MotorView }): ReactElement {
  if (!motor) return <EmptyPort kind="Motor" port={port} />;
  return (
    <MotorFace {...motor} port={port} kind={NAMES[motor.driver] ?? motor.driver} isActive={motor.state !== 'idle'}>
      <MotorControls port={port} />
    </MotorFace>
  );
}

function formatReading({ mode, values, units }: Ev3SensorView): string {
  const { states, unit = units } = quantityOfMode(mode) ?? {};
  if (values.length === 0) return 'No value';
  return states?.[values[0] ?? NaN] ?? `${values.join(', ')}${unit === '°' ? '' : ' '}${unit}`;
}

export function SensorCard({ port, sensor }: { port: number; sensor?: Ev3SensorView }): ReactElement {
  if (!sensor) return <EmptyPort kind="Sensor" port={port} />;
  const { driver, mode, modes } = sensor;
  return (
    <Paper p={10} role="group" aria-label={`Sensor ${port}`}>
      <Group gap={6} wrap="nowrap">
        <span className="port">{port}</span>
        <Text size="xs" truncate flex={1} title={driver}>
          {NAMES[driver] ?? driver}
        </Text>
        <Select
          w={124}
          className="low"
          variant="filled"
          aria-label={`Mode of sensor ${port}`}
          data={[...new Set(modes)]}
          value={mode}
          onChange={(chosen) => chosen && void callTool('ev3_read_sensor', { port, mode: chosen })}
        />
      </Group>
      <Group mt={6} gap={6} wrap="nowrap" justify="space-between">
        <Text className="reading" fz={22} fw={600} lh={1.2} truncate data-testid="value" title={formatReading(sensor)}>
          {formatReading(sensor)}
        </Text>
        <ChartButton what={`sensor ${port}`} channels={[ev3Channel.sensor(sensor)]} />
      </Group>
    </Paper>
  );
}
