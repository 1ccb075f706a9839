import { Button } from '@mantine/core';
import { Circle, Square } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { escapeRegex } from '#shared/devices/networktables/fields';
import { countOf } from '../../app/format';
import { showMessage } from '../../live/messages';
import { callTool } from '../../live/requests';
import { useNetworkTables, usePanel } from './store';

async function start(): Promise<void> {
  const search = usePanel.getState().search.trim();
  const started = await callTool(
    'nt_start_recording',
    search ? { regex: `(?i)${escapeRegex(search)}` } : { prefixes: ['/'] },
  );
  if (started?.error) showMessage({ kind: 'failure', text: started.error });
}

async function stop(recording_id: string): Promise<void> {
  const receipt = await callTool('nt_stop_recording', { recording_id });
  if (!receipt?.stopped) return;
  const { rows = 0, topic_count = 0, note = '', error } = receipt;
  const text = `Recorded ${countOf(rows, 'sample')} of ${countOf(topic_count, 'topic')}. ${error ?? note}`;
  showMessage({ kind: error ? 'failure' : note ? 'warning' : 'done', text });
}

export function RecordButton(): ReactElement {
  const recording = useNetworkTables((view) => view.recording);
  const isConnected = useNetworkTables(({ link }) => link?.isConnected);
  const isNarrowed = usePanel(({ search }) => search.trim() !== '');
  const [isBusy, setBusy] = useState(false);
  const endedId = recording?.hasEnded ? recording.id : undefined;
  useEffect(() => void (endedId && stop(endedId)), [endedId]);
  const press = (): void => {
    setBusy(true);
    void (recording ? stop(recording.id) : start()).finally(() => setBusy(false));
  };
  return (
    <Button
      size="compact-xs"
      h={26}
      px={10}
      variant={recording ? 'filled' : 'default'}
      color="red.9"
      loading={isBusy}
      disabled={!recording && !isConnected}
      leftSection={
        recording ? (
          <Square size={11} fill="currentColor" />
        ) : (
          <Circle size={11} color="var(--danger)" fill="var(--danger)" />
        )
      }
      onClick={press}
    >
      {recording ? `End recording (${recording.seconds} s)` : isNarrowed ? 'Record these' : 'Record all'}
    </Button>
  );
}
