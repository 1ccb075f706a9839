import { Button, Group, Paper, Text } from '@mantine/core';
import { Square, Volume2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { toneHertz } from '#shared/devices/nxt/tools/fields';
import { submitting } from '../app/forms';
import { NumberField } from '../app/NumberField';
import { readNumber, ruleOf } from '../app/read-number';
import { Section } from '../app/Section';
import { callTool } from '../live/requests';
import { useBrick } from '../live/store';

const PITCH = ruleOf(toneHertz.unwrap(), 'Hz');

export function Program(): ReactElement {
  const program = useBrick((brick) => brick.program);
  return (
    <Section title="Program">
      <Paper p="sm">
        <Group justify="space-between" wrap="nowrap">
          <Text size="sm" c={program ? undefined : 'dimmed'}>
            {program ? (
              <>
                <b>{program}</b> is running, and has the motors.
              </>
            ) : (
              'None is running. Start an .rxe file from the list.'
            )}
          </Text>
          <Button
            variant="default"
            flex="none"
            leftSection={<Square size={13} />}
            disabled={!program}
            onClick={() => void callTool('stop_program', {})}
          >
            Stop the program
          </Button>
        </Group>
      </Paper>
    </Section>
  );
}

export function Sound(): ReactElement {
  const [typed, setTyped] = useState('440');
  const frequency_hz = readNumber(typed, PITCH).value;
  return (
    <Section title="Sound">
      <Paper
        p="sm"
        component="form"
        onSubmit={submitting(() => frequency_hz && callTool('play_tone', { frequency_hz }))}
      >
        <Group gap={6} wrap="nowrap" align="flex-start">
          <NumberField
            flex={1}
            aria-label="Pitch"
            rule={PITCH}
            value={typed}
            onChange={({ target }) => setTyped(target.value)}
          />
          <Button
            type="submit"
            variant="default"
            aria-label="Play a tone"
            leftSection={<Volume2 size={14} />}
            disabled={!frequency_hz}
          >
            Play
          </Button>
          <Button variant="default" onClick={() => void callTool('stop_sound', {})}>
            Silence
          </Button>
        </Group>
      </Paper>
    </Section>
  );
}
