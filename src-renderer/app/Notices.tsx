import { Alert, Button, Group, Text, type AlertProps } from '@mantine/core';
import { FlaskConical, Info, OctagonX, TriangleAlert } from 'lucide-react';
import type { ReactElement, ReactNode } from 'react';
import type { LiveState } from '#shared/live-state';
import { dismissFailure, request, useLive } from '../live/store';
import { release, useStop } from '../safety/store';

function Notice({ action, children, ...alert }: AlertProps & { action?: ReactNode }): ReactElement {
  return (
    <Alert py={8} styles={{ wrapper: { alignItems: 'center' }, icon: { marginTop: 0 } }} {...alert}>
      <Group justify="space-between" wrap="nowrap">
        <Text size="sm" c="inherit" className="selectable">
          {children}
        </Text>
        {action && <Group flex="none">{action}</Group>}
      </Group>
    </Alert>
  );
}

export function Notices({ state }: { state?: LiveState }): ReactElement {
  const failure = useLive((live) => live.failure);
  const problems = useStop((stop) => stop.problems);
  const releaseButton = (
    <Button size="xs" variant="white" color="red.9" onClick={() => void release()}>
      Release
    </Button>
  );
  return (
    <>
      {state?.latched && (
        <Notice color="red.9" variant="filled" icon={<OctagonX />} action={releaseButton}>
          <b>Stopped.</b> Nothing can move until you release it.
        </Notice>
      )}
      {state?.latched &&
        problems.map((problem) => (
          <Notice key={problem} color="red" icon={<TriangleAlert />}>
            <b>The stop was not confirmed. If the robot still moves, switch it off.</b> {problem}
          </Notice>
        ))}
      {failure && (
        <Notice
          color="red"
          icon={<TriangleAlert />}
          withCloseButton
          closeButtonLabel="Dismiss"
          onClose={dismissFailure}
        >
          {failure.message}
        </Notice>
      )}
      {state?.nxt.others.map(({ connection, name }) => (
        <Notice
          key={connection}
          icon={<Info />}
          action={
            <Button size="xs" onClick={() => void request('choose', { connection })}>
              Show it
            </Button>
          }
        >
          {connection === 'usb'
            ? 'An NXT has been plugged in.'
            : `A host is driving another brick: ${name} (${connection}). STOP stops it too.`}
        </Notice>
      ))}
      {state?.nxt.standingIn && state.nxt.others.length === 0 && (
        <Notice color="yellow" icon={<FlaskConical />}>
          No NXT is on USB, so this is the simulator. Hosts that connect now drive it too.
        </Notice>
      )}
    </>
  );
}
