import './behaviors.css';
import { Paper, Stack } from '@mantine/core';
import { useEffect, type ReactElement } from 'react';
import type { LiveState } from '#shared/live-state';
import { Section } from '../app/Section';
import { WorldMap } from '../world/WorldMap';
import { EditorPane } from './EditorPane';
import { FileList } from './FileList';
import { RunConsole } from './RunConsole';
import { useConsole } from './run-store';
import { refresh } from './store';

/** Polling works on network drives and synced folders too, where watching files does not. */
const REFRESH_MS = 1000;

export function BehaviorsPage({ state }: { state: LiveState }): ReactElement {
  const isRehearsal = useConsole(({ showing }) => showing.kind === 'rehearsal');
  useEffect(() => {
    void refresh();
    const timer = setInterval(() => void refresh(), REFRESH_MS);
    return () => clearInterval(timer);
  }, []);
  return (
    <div className="behaviors">
      <FileList />
      <EditorPane latest={state.run} isLatched={state.latched} />
      <Stack gap="sm">
        {state.nxt.scene && !isRehearsal && (
          <Section title="World">
            <Paper withBorder p="xs">
              <WorldMap scene={state.nxt.scene} />
            </Paper>
          </Section>
        )}
        <RunConsole run={state.run} />
      </Stack>
    </div>
  );
}
