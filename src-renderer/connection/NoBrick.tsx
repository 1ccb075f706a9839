import { Button } from '@mantine/core';
import { Bot, Unplug } from 'lucide-react';
import type { ReactElement } from 'react';
import type { ErrorCode } from '#shared/errors';
import { EmptyState } from '../app/EmptyState';
import { toFailure } from '../live/failure';
import { callTool, ROUTINE } from '../live/requests';
import { useLive, useReopened } from '../live/store';
import { showStep } from '../setup/store';
import { chooseBrick } from './choose';

const TITLES: Partial<Record<ErrorCode, string>> = {
  BRICK_NOT_FOUND: 'No brick found',
  DISCONNECTED: 'The brick was disconnected',
  BRICK_IN_USE: 'The brick is in use',
  ACCESS_DENIED: 'No permission for the brick',
  WRONG_DRIVER: 'The brick needs a driver',
  FIRMWARE_UPDATE_MODE: 'The brick needs firmware',
  SEVERAL_BRICKS: 'Pick one of the bricks above',
};

/** Stands in for whatever needs a brick. */
export function NoBrick(): ReactElement {
  const { state, offline } = useLive();
  const reopened = useReopened();
  const nxt = state?.nxt;
  const error = nxt?.status.kind === 'failed' ? nxt.status.error : offline;
  const simulatorButton = nxt && !nxt.simulated && (
    <Button size="sm" variant="default" onClick={() => void chooseBrick('sim')}>
      Use the simulator
    </Button>
  );
  if (reopened) {
    const { connection, name, driver } = reopened;
    const actions = (
      <>
        <Button size="sm" onClick={() => void chooseBrick(connection)}>
          Show it
        </Button>
        <Button size="sm" variant="default" onClick={() => void callTool('disconnect_brick', {}, ROUTINE)}>
          Disconnect again
        </Button>
      </>
    );
    return (
      <EmptyState
        icon={Bot}
        title={driver ? `${driver} is driving ${name}` : `${name} is connected again`}
        actions={actions}
      >
        Any call of a host connects the brick, and so does STOP. Other programs cannot use it now.
      </EmptyState>
    );
  }
  if (nxt?.status.kind === 'disconnected') {
    const connectButton = (
      <Button size="sm" onClick={() => void chooseBrick(nxt.connection)}>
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
      {toFailure(error, { device: 'nxt' }).text} The app keeps trying by itself.
    </EmptyState>
  );
}
