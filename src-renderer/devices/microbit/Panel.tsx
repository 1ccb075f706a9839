import { Button, Stack } from '@mantine/core';
import { Cpu, Unplug } from 'lucide-react';
import { useEffect, type ReactElement } from 'react';
import type { ErrorCode } from '#shared/errors';
import { EmptyState } from '../../app/EmptyState';
import { toFailure } from '../../live/failure';
import { callTool, ROUTINE } from '../../live/requests';
import { useLive } from '../../live/store';
import { ConnectionBar } from './ConnectionBar';
import { Display } from './Display';
import { InstallButton, InstallProgress, InstallQuestion, SavedNotice, useInstall } from './install';
import './microbit.css';
import { Music } from './Music';
import { Pins } from './Pins';
import { Sensors } from './Sensors';
import { connectTo, useBoard, useMicrobit } from './use-board';

const TITLES: Partial<Record<ErrorCode, string>> = {
  BOARD_NOT_FOUND: 'No micro:bit found',
  SEVERAL_BOARDS: 'Pick one of the micro:bits above',
  BOARD_IN_USE: 'The micro:bit is in use',
  DISCONNECTED: 'The micro:bit was unplugged',
};

function NoBoard(): ReactElement {
  const status = useMicrobit((view) => view.status);
  const open = useMicrobit((view) => view.open)?.filter((port) => port !== 'sim') ?? [];
  const simulator = (
    <Button size="sm" variant="default" onClick={() => connectTo('sim')}>
      Use the simulator
    </Button>
  );
  if (status?.kind === 'failed') {
    return (
      <EmptyState icon={Unplug} title={TITLES[status.error.code] ?? 'Cannot connect'} actions={simulator}>
        {toFailure(status.error, { device: 'microbit' }).text} The app keeps trying by itself.
      </EmptyState>
    );
  }
  if (status?.kind !== 'disconnected') return <EmptyState title="Connecting" />;
  const again = (
    <Button size="sm" onClick={() => connectTo(undefined)}>
      Connect again
    </Button>
  );
  return (
    <EmptyState icon={Unplug} title="Disconnected" actions={again}>
      {open.length > 0
        ? `A host has connected the micro:bit at ${open.join(' and ')}, so an editor cannot use it. STOP still reaches it.`
        : "An editor can use the micro:bit now. A host's next call connects it again."}
    </EmptyState>
  );
}

function Body(): ReactElement {
  const program = useBoard((board) => board.program);
  const port = useBoard((board) => board.port);
  const busyWith = useBoard((board) => board.busyWith);
  const isInstalling = useInstall(({ progress }) => progress !== undefined);
  if (isInstalling) return <InstallProgress />;
  if (!program) return <NoBoard />;
  if (program === 'none' && busyWith) return <EmptyState title={`The micro:bit is ${busyWith}`} />;
  if (program === 'none') {
    return (
      <EmptyState icon={Cpu} title="This micro:bit needs the board program" actions={<InstallButton size="sm" />}>
        Installing takes a few seconds. If the board has a main.py of its own, you are asked first, and a copy is kept.
      </EmptyState>
    );
  }
  return (
    <div className="microbit-columns" key={port}>
      <Stack gap={8}>
        <Display />
        <Music />
      </Stack>
      <Stack gap={8}>
        <Sensors />
        {program === 'full' && <Pins />}
      </Stack>
    </div>
  );
}

export default function Panel(): ReactElement {
  const hubId = useLive(({ state }) => state?.hubId);
  const isUnwatched = useMicrobit(({ status }) => status.kind === 'unwatched') ?? true;
  useEffect(() => {
    if (hubId && isUnwatched) void callTool('microbit_watch', {}, ROUTINE);
  }, [hubId, isUnwatched]);
  return (
    <Stack gap={4} flex={1}>
      <ConnectionBar />
      <SavedNotice />
      <Body />
      <InstallQuestion />
    </Stack>
  );
}
