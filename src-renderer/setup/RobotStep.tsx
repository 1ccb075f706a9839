import { SimpleGrid } from '@mantine/core';
import type { ReactElement } from 'react';
import { MOTOR_PORTS, SENSOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import { Hint, Section } from '../app/Section';
import { SensorCard } from '../dashboard/SensorCard';
import { callLeashed } from '../jog/leash';
import { useBrick, useLive } from '../live/store';
import { WaitingForBrick } from './BrickStep';
import { MotorTest, TEST_HINT } from './MotorTest';
import { useSetup } from './store';
import type { Checks } from './use-checks';

function NxtMotorTest({ port }: { port: MotorPort }): ReactElement {
  const position = useBrick(({ motors }) => motors.find((motor) => motor.port === port)?.position);
  const address = useBrick(({ info }) => info.bluetooth_address);
  return (
    <MotorTest
      port={port}
      position={position}
      turn={(power, degrees) =>
        callLeashed('move_motor_relative', { port, power, degrees, brake: false, timeout_seconds: 3 })
      }
      onTurned={() => useSetup.setState({ testedBrick: address })}
    />
  );
}

export function RobotStep({ brick }: Checks): ReactElement {
  const connection = useLive(({ state }) => state?.nxt.connection);
  if (brick?.status !== 'ok') return <WaitingForBrick brick={brick} />;
  return (
    <>
      <Section title="Sensors" aside={<Hint text="The brick cannot tell what is plugged in, so pick each one." />}>
        <SimpleGrid cols={2} spacing={10}>
          {SENSOR_PORTS.map((port) => (
            <SensorCard key={port} port={port} />
          ))}
        </SimpleGrid>
      </Section>
      <Section title="Motors" aside={<Hint text={TEST_HINT} />}>
        <SimpleGrid cols={3} spacing={10} key={connection}>
          {MOTOR_PORTS.map((port) => (
            <NxtMotorTest key={port} port={port} />
          ))}
        </SimpleGrid>
      </Section>
    </>
  );
}
