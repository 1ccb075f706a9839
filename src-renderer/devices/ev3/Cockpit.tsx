import '../../dashboard/dashboard.css';
import { Badge, Button, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { WifiOff } from 'lucide-react';
import type { ReactElement } from 'react';
import { ev3Channel } from '#shared/devices/ev3/channels';
import { EV3_MOTOR_PORTS, EV3_SENSOR_PORTS } from '#shared/devices/ev3/ports';
import { DRY_RUN, needsNewLogin, type Ev3View } from '#shared/devices/ev3/view';
import { RecentActivity } from '../../activity/RecentActivity';
import { EmptyState } from '../../app/EmptyState';
import { Section } from '../../app/Section';
import { DrivePad } from '../../jog/DrivePad';
import { JogSettings } from '../../jog/JogSettings';
import { cancelLeashed } from '../../jog/leash';
import { dropAllSteps } from '../../jog/steps';
import { JogToolContext } from '../../jog/use-jog';
import { toFailure } from '../../live/failure';
import { callTool } from '../../live/requests';
import { ChartButton, MotorCard, SensorCard } from './cards';
import { LightsAndSound } from './LightsAndSound';

const SMALL = { variant: 'default', size: 'compact-xs', h: 26, fw: 500 } as const;

/** The person's own motion does not go on out of sight. */
function leaveFor(address: string | undefined): void {
  dropAllSteps();
  cancelLeashed();
  void (address === undefined ? callTool('ev3_disconnect', {}) : callTool('ev3_show', { address }));
}

const disconnect = (): void => leaveFor(undefined);

interface Props {
  brick: NonNullable<Ev3View['shown']>;
  connected: string[];
}

export function Cockpit({ brick, connected }: Props): ReactElement {
  const { address, readings, problem, maxSpeed } = brick;
  const { left, right, reversed } = brick.wheels;
  const isDryRun = address === DRY_RUN;
  if (!readings) {
    const leave = (
      <Button variant="default" onClick={disconnect}>
        {needsNewLogin(problem) ? 'Log in again' : 'Disconnect'}
      </Button>
    );
    return (
      <EmptyState icon={problem && WifiOff} title={problem ? `No link to ${address}` : 'Connecting'} actions={leave}>
        {problem && toFailure(problem, { tool: 'ev3_connect' }).text}
        {problem && !needsNewLogin(problem) && ' The app keeps trying by itself.'}
      </EmptyState>
    );
  }
  const wheels = {
    left_port: left,
    right_port: right,
    left_reversed: reversed.includes(left),
    right_reversed: reversed.includes(right),
  };
  return (
    <JogToolContext value="ev3_jog">
      <Paper px="sm" py={6} role="group" aria-label="EV3">
        <Group gap="xs" wrap="nowrap">
          <Badge color={isDryRun ? 'orange' : 'green'} flex="none">
            {isDryRun ? 'Dry run' : 'Connected'}
          </Badge>
          <Text size="sm" truncate flex={1} className="selectable">
            {isDryRun ? 'This EV3 is simulated.' : address}
          </Text>
          {connected
            .filter((other) => other !== address)
            .map((other) => (
              <Button key={other} {...SMALL} onClick={() => leaveFor(other)}>
                Show {other}
              </Button>
            ))}
          {readings.batteryVolts !== undefined && (
            <>
              <Text size="sm" c="dimmed">
                Battery {readings.batteryVolts.toFixed(1)} V
              </Text>
              <ChartButton what="the battery" channels={[ev3Channel.battery]} />
            </>
          )}
          <Button {...SMALL} onClick={disconnect}>
            {isDryRun ? 'Connect a real EV3' : 'Disconnect'}
          </Button>
        </Group>
      </Paper>
      <Section title="Motors" aside={<JogSettings ownLimit={maxSpeed} />}>
        <SimpleGrid cols={4} spacing={10}>
          {EV3_MOTOR_PORTS.map((port) => (
            <MotorCard key={port} port={port} motor={readings.motors.find((motor) => motor.port === port)} />
          ))}
        </SimpleGrid>
      </Section>
      <div className="columns">
        <Stack gap={8}>
          <Section title="Sensors">
            <SimpleGrid cols={2} spacing={10}>
              {EV3_SENSOR_PORTS.map((port) => (
                <SensorCard key={port} port={port} sensor={readings.sensors.find((sensor) => sensor.port === port)} />
              ))}
            </SimpleGrid>
          </Section>
          <LightsAndSound leds={readings.leds} />
          <RecentActivity />
        </Stack>
        <Stack gap={8}>
          <Section title={`Drive ${left} + ${right}`} grows>
            <DrivePad profile={wheels} />
          </Section>
        </Stack>
      </div>
    </JogToolContext>
  );
}
