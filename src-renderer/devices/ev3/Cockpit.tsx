import '../../dashboard/dashboard.css';
import { Badge, Button, Group, Paper, SimpleGrid, Stack, Text } from '@mantine/core';
import { WifiOff } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { parseWire } from '#shared/addresses';
import { ev3Channel } from '#shared/devices/ev3/channels';
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import { needsNewLogin, type Ev3View } from '#shared/devices/ev3/view';
import { adviceOnEv3 } from '#shared/setup/ev3-advice';
import { RecentActivity } from '../../activity/RecentActivity';
import { EmptyState } from '../../app/EmptyState';
import { Section } from '../../app/Section';
import { useSessions } from '../../calibration/session';
import { JogSettings } from '../../jog/JogSettings';
import { cancelLeashed } from '../../jog/leash';
import { dropAllSteps } from '../../jog/steps';
import { toFailure } from '../../live/failure';
import { callTool } from '../../live/requests';
import { DriveSection } from '../../robot/DriveSection';
import { RobotKindContext, type RobotKind } from '../../robot/kind';
import { ProfileFields } from '../../robot/ProfileFields';
import { Verdict } from '../../setup/Verdict';
import { SonarMap } from '../../sonar-map/SonarMap';
import { ev3Sonars } from '../../sonar-map/sonars';
import { WorldPanel } from '../../world/WorldPanel';
import { ChartButton, SensorCards, Ev3Motor } from './cards';
import { Files } from './Files';
import { LightAndScreen } from './LightAndScreen';
import { LightsAndSound } from './LightsAndSound';

const EV3: RobotKind = { prefix: 'ev3_', ports: EV3_MOTOR_PORTS, canCoast: false };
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
  const { address, readings, problem, maxSpeed, isDryRun } = brick;
  const [isEditing, setEditing] = useState(false);
  // Drawing every card for every reading can keep a slow computer from confirming a calibration's move.
  const isCalibrating = useSessions((all) => all[address] !== undefined) && isEditing;
  if (!readings) {
    const hasLogin = !parseWire(address);
    const isRefused = hasLogin && needsNewLogin(problem);
    const leave = (
      <Button variant="default" onClick={disconnect}>
        {isRefused ? 'Log in again' : 'Disconnect'}
      </Button>
    );
    return (
      <EmptyState icon={problem && WifiOff} title={problem ? `No link to ${address}` : 'Connecting'} actions={leave}>
        {problem && toFailure(problem, { tool: hasLogin ? 'ev3_connect' : 'ev3_open' }).text}
        {problem && !isRefused && ' The app keeps trying by itself.'}
      </EmptyState>
    );
  }
  const { stock } = readings;
  return (
    <RobotKindContext value={EV3}>
      <Paper px="sm" py={6} role="group" aria-label="EV3">
        <Group gap="xs" wrap="nowrap">
          <Badge color={isDryRun ? 'orange' : 'green'} flex="none">
            {isDryRun ? 'Dry run' : 'Connected'}
          </Badge>
          <Text size="sm" truncate flex={1} className="selectable">
            {isDryRun
              ? 'This EV3 is simulated.'
              : stock
                ? `${stock.name} · ${address} · firmware ${stock.firmware}`
                : address}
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
          <Button
            {...SMALL}
            variant={isEditing ? 'light' : 'default'}
            aria-expanded={isEditing}
            onClick={() => setEditing(!isEditing)}
          >
            Robot profile
          </Button>
          <Button {...SMALL} onClick={disconnect}>
            {isDryRun ? 'Connect a real EV3' : 'Disconnect'}
          </Button>
        </Group>
      </Paper>
      {readings.hindrance && <Verdict advice={adviceOnEv3(readings.hindrance)} />}
      {isEditing && (
        <Section title="Robot profile">
          <Paper p="sm" maw={640}>
            <ProfileFields
              robot={address}
              profile={readings.profile}
              joints={readings.joints}
              mounts={readings.mounts}
            />
          </Paper>
        </Section>
      )}
      {!isCalibrating && (
        <>
          <Section title="Motors" aside={<JogSettings ownLimit={maxSpeed} />}>
            <SimpleGrid cols={4} spacing={10}>
              {EV3_MOTOR_PORTS.map((port) => (
                <Ev3Motor key={port} port={port} readings={readings} />
              ))}
            </SimpleGrid>
          </Section>
          <div className="columns">
            <Stack gap={8}>
              <Section title="Sensors">
                <SensorCards sensors={readings.sensors} />
              </Section>
              {stock ? (
                <>
                  <LightAndScreen light={readings.leds.left} buttons={stock.buttons} />
                  <Files isProgramRunning={stock.isProgramRunning} />
                </>
              ) : (
                <LightsAndSound leds={readings.leds} />
              )}
              <RecentActivity />
            </Stack>
            <Stack gap={8}>
              {isDryRun ? (
                <WorldPanel robot="ev3" />
              ) : (
                <SonarMap robot={address} {...readings} sonars={ev3Sonars(readings.sensors)} />
              )}
              <DriveSection profile={readings.profile} pose={readings.pose} />
            </Stack>
          </div>
        </>
      )}
    </RobotKindContext>
  );
}
