import { Button } from '@mantine/core';
import { Unplug } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ErrorCode } from '#shared/errors';
import { EmptyState } from '../app/EmptyState';
import { callTool, request } from '../live/requests';
import { useLive } from '../live/store';
import { showStep } from '../setup/store';

const TITLES: Partial<Record<ErrorCode, string>> = {
  BRICK_NOT_FOUND: 'No brick found',
  DISCONNECTED: 'The brick was disconnected',
  BRICK_IN_USE: 'The brick is in use',
  ACCESS_DENIED: 'No permission for the brick',
  WRONG_DRIVER: 'The brick needs a driver',
  FIRMWARE_UPDATE_MODE: 'The brick needs firmware',
  SEVERAL_BRICKS: 'Pick one of the bricks above',
};

/** The button below does what this sentence tells a host to do. */
export const ADVICE_FOR_HOSTS = / To try without a brick.*$/;

/** Stands in for whatever needs a brick. */
export function NoBrick(): ReactElement {
  const { state, offline } = useLive();
  const nxt = state?.nxt;
  const error = nxt?.status.kind === 'failed' ? nxt.status.error : offline;
  const simulatorButton = nxt && !nxt.simulated && (
    <Button size="sm" variant="default" onClick={() => void request('choose', { connection: 'sim' })}>
      Use the simulator
    </Button>
  );
  if (nxt?.status.kind === 'disconnected') {
    const connectButton = (
      <Button size="sm" onClick={() => void request('choose', { connection: nxt.connection })}>
        Connect again
      </Button>
    );
    return (
      <EmptyState
        icon={Unplug}
        title="Disconnected"
        actions={
          <>
            {connectButton}
            {simulatorButton}
          </>
        }
      >
        Other programs can use the brick now. A host's next call connects it again.
      </EmptyState>
    );
  }
  if (!error) return <EmptyState title="Connecting" actions={simulatorButton} />;
  const helpButton = nxt?.connection.startsWith('usb') && (
    <Button size="sm" onClick={() => showStep('Driver')}>
      Find out why
    </Button>
  );
  const plugButton = nxt?.simulated && (
    <Button size="sm" onClick={() => void callTool('simulator_fault', { fault: 'plug' })}>
      Plug the simulator in
    </Button>
  );
  return (
    <EmptyState
      icon={Unplug}
      title={TITLES[error.code] ?? 'Cannot connect'}
      actions={
        <>
          {plugButton || helpButton}
          {simulatorButton}
        </>
      }
    >
      {error.message.replace(ADVICE_FOR_HOSTS, '')} The app keeps trying by itself.
    </EmptyState>
  );
}
