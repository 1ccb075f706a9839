import { Alert, Button, Group, Text, type AlertProps } from '@mantine/core';
import { FlaskConical, Info, OctagonX, ShieldAlert, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import { chooseBrick } from '../connection/choose';
import { request } from '../live/requests';
import { useIsLatched, useLive, useReopened } from '../live/store';
import { dismissTrip, TRIP_WORDS, useTrip } from '../safety/trip';
import { explainFormatted } from '../wording/errors';
import { clockTime } from './format';
import { usePreferences } from './preferences';

function Notice({ action, children, ...alert }: AlertProps & { action?: ReactNode }): ReactElement {
  return (
    <Alert
      py={6}
      radius={0}
      flex="none"
      styles={{ wrapper: { alignItems: 'center' }, icon: { marginTop: 0 } }}
      {...alert}
    >
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" c="inherit" className="selectable">
          {children}
        </Text>
        {action && <Group flex="none">{action}</Group>}
      </Group>
    </Alert>
  );
}

export function Notices(): ReactElement {
  const isLatched = useIsLatched();
  const problems = useLive(({ state }) => state?.stopProblems);
  const others = useLive(({ state }) => state?.nxt.others);
  const reopened = useReopened();
  // These pages say so themselves.
  const needsBrick = usePreferences(({ page }) => page === 'Dashboard' || page === 'Brick');
  const isStandingIn = useLive(({ state }) => state?.nxt.standingIn);
  // The wizard has its own words for what is on USB.
  const isSettingUp = usePreferences(({ page }) => page === 'Setup');
  const isAboutOthers = usePreferences(({ page }) => page === 'Devices');
  const { trip, isDismissed } = useTrip();
  const releaseButton = (
    <Button
      variant="white"
      color="red.9"
      onClick={() => {
        dismissTrip();
        void request('release', {});
      }}
    >
      Release
    </Button>
  );
  return (
    <>
      {isLatched && (
        <Notice color="red.9" variant="filled" icon={<OctagonX />} action={releaseButton}>
          <b>Stopped.</b> Nothing can move until you release it.
        </Notice>
      )}
      {isLatched &&
        problems?.map((problem) => (
          <Notice key={problem} color="red" icon={<TriangleAlert />}>
            <b>The stop was not confirmed. If the robot still moves, switch it off.</b> {explainFormatted(problem, {})}
          </Notice>
        ))}
      {trip && !isDismissed && (
        <Notice
          color="orange"
          icon={<ShieldAlert />}
          action={
            <Button variant="default" onClick={dismissTrip}>
              Dismiss
            </Button>
          }
        >
          <b>The guard braked the motors</b> at {clockTime.format(trip.at)}, because {TRIP_WORDS[trip.cause]}
        </Notice>
      )}
      {reopened?.driver && !needsBrick && (
        <Notice icon={<Info />} action={<Button onClick={() => void chooseBrick(reopened.connection)}>Show it</Button>}>
          {reopened.driver} has connected {reopened.name} again, and is driving it. STOP stops it.
        </Notice>
      )}
      {others
        ?.filter((other) => other !== reopened && (other.connection !== 'usb' || !isSettingUp))
        .map(({ connection, name, driver = 'Something' }) => (
          <Notice
            key={connection}
            icon={<Info />}
            action={<Button onClick={() => void chooseBrick(connection)}>Show it</Button>}
          >
            {connection === 'usb'
              ? 'An NXT has been plugged in.'
              : `${driver} is driving another brick: ${name} (${connection}). STOP stops it too.`}
          </Notice>
        ))}
      {isStandingIn && others?.length === 0 && !isLatched && !isSettingUp && !isAboutOthers && (
        <Notice color="yellow" icon={<FlaskConical />}>
          No NXT is on USB, so this is the simulator. Hosts that connect now drive it too.
        </Notice>
      )}
    </>
  );
}
