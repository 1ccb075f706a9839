import { Button, Group, Paper, TextInput } from '@mantine/core';
import { Volume2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Section } from '../../app/Section';
import { callTool } from '../../live/requests';
import { useIsLatched } from '../../live/store';
import { useBoard } from './use-board';
import { submitting } from '../../app/forms';

export function Music(): ReactElement {
  const [tune, setTune] = useState('C4:2 E G C5:4');
  const isLatched = useIsLatched();
  // A basic program has no pins that would go off with the tune.
  const pin = useBoard(({ program }) => (program === 'full' ? 0 : undefined));
  const notes = tune.match(/[^\s,'"[\]]+/g) ?? [];
  return (
    <Section title="Music">
      <Paper p="sm" component="form" onSubmit={submitting(() => callTool('play_music', { notes }))}>
        <Group gap={6} wrap="nowrap">
          <TextInput
            size="xs"
            flex={1}
            aria-label="Notes"
            title="A letter, an octave, and a length in eighths of a second"
            value={tune}
            onChange={({ target }) => setTune(target.value)}
          />
          <Button
            type="submit"
            variant="default"
            leftSection={<Volume2 size={14} />}
            disabled={isLatched || notes.length === 0}
          >
            Play
          </Button>
          <Button variant="default" onClick={() => void callTool('microbit_stop', { pin })}>
            Silence
          </Button>
        </Group>
      </Paper>
    </Section>
  );
}
