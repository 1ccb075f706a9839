import './behaviors.css';
import { Stack } from '@mantine/core';
import { useEffect, type ReactElement } from 'react';
import { useIsLatched, useLive } from '../live/store';
import { WorldPanel } from '../world/WorldPanel';
import { EditorPane } from './EditorPane';
import { FileList } from './FileList';
import { useConsole } from './run-store';
import { RunConsole } from './RunConsole';
import { refresh } from './store';

/** Polling works on network drives and synced folders too, where watching files does not. */
const REFRESH_MS = 1000;

export function BehaviorsPage(): ReactElement {
  const run = useLive(({ state }) => state?.behaviors.run);
  const isSimulated = useLive(({ state }) => state?.nxt.simulated);
  const isLatched = useIsLatched();
  const isRehearsal = useConsole(({ showing }) => showing.kind === 'rehearsal');
  useEffect(() => {
    void refresh();
    const timer = setInterval(() => void refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div className="behaviors">
      <FileList />
      <EditorPane latest={run} isLatched={isLatched} />
      <Stack gap={8}>
        {isSimulated && !isRehearsal && <WorldPanel />}
        <RunConsole run={run} />
      </Stack>
    </div>
  );
}
