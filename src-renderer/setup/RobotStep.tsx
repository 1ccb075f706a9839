import { Button, Group, Paper, SimpleGrid, Text } from '@mantine/core';
import { useEffect, useRef, useState, type ReactElement } from 'react';
import { MOTOR_PORTS, SENSOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import { Section } from '../app/Section';
import { SensorCard } from '../dashboard/SensorCard';
import { callLeashed } from '../jog/leash';
import { useBrick, useIsLatched, useLive } from '../live/store';
import { WaitingForBrick } from './BrickStep';
import { useSetup } from './store';
import type { Checks } from './use-checks';
import { StatusIcon, type Status } from './Verdict';

const GENTLY = { degrees: 30, brake: false, timeout_seconds: 3 };
const POWER = 15;
const NO_TURN = 'It did not turn. Nothing is plugged in here, or it is blocked.';

function MotorTest({ port }: { port: MotorPort }): ReactElement {
  const position = useBrick(({ motors }) => motors.find((motor) => motor.port === port)?.position);
  const address = useBrick(({ info }) => info.bluetooth_address);
  const isLatched = useIsLatched();
  const [{ status, text }, setOutcome] = useState<{ status: Status; text: string }>({
    status: 'open',
    text: 'Not tested.',
  });
  const cancel = useRef<() => void>(undefined);
  useEffect(() => () => cancel.current?.(), []);

  const test = async (): Promise<void> => {
    setOutcome({ status: 'checking', text: 'Turning.' });
    for (const power of [POWER, -POWER]) {
      const move = callLeashed('move_motor_relative', { port, power, ...GENTLY });
      cancel.current = move.cancel;
      const { result, error } = await move.ended;
      if (result?.ok) continue;
      const isStuck = result?.reason === 'stalled' || result?.reason === 'timeout';
      return setOutcome({
        status: 'warning',
        text: isStuck ? NO_TURN : (error?.text ?? result?.note ?? 'It was stopped.'),
      });
    }
    setOutcome({ status: 'ok', text: `It turned ${GENTLY.degrees}° and back.` });
    useSetup.setState({ testedBrick: address });
  };
  return (
    <Paper p={10} role="group" aria-label={`Motor ${port}`}>
      <Group wrap="nowrap" gap={8}>
        <span className="port">{port}</span>
        <Text fw={600} flex={1}>
          {position}°
        </Text>
        {/* A disabled button would lose the keyboard's focus. */}
        <Button variant="light" disabled={isLatched} onClick={() => status !== 'checking' && void test()}>
          Test {port}
        </Button>
      </Group>
      <Group wrap="nowrap" gap={6} mt={8} align="flex-start" role="status">
        <StatusIcon status={status} size={16} />
        <Text size="xs">{text}</Text>
      </Group>
    </Paper>
  );
}

export function RobotStep({ brick }: Checks): ReactElement {
  const connection = useLive(({ state }) => state?.nxt.connection);
  if (brick?.status !== 'ok') return <WaitingForBrick brick={brick} />;
  const hint = (text: string): ReactElement => (
    <Text size="xs" c="dimmed">
      {text}
    </Text>
  );
  return (
    <>
      <Section title="Sensors" aside={hint('The brick cannot tell what is plugged in, so pick each one.')}>
        <SimpleGrid cols={2} spacing={10}>
          {SENSOR_PORTS.map((port) => (
            <SensorCard key={port} port={port} />
          ))}
        </SimpleGrid>
      </Section>
      <Section
        title="Motors"
        aside={hint(`A test turns one slowly by ${GENTLY.degrees}°. Lift the wheels, and keep fingers clear.`)}
      >
        <SimpleGrid cols={3} spacing={10} key={connection}>
          {MOTOR_PORTS.map((port) => (
            <MotorTest key={port} port={port} />
          ))}
        </SimpleGrid>
      </Section>
    </>
  );
}
