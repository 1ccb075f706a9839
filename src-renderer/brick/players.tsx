import { Button, Group, NumberInput, Paper, Text } from '@mantine/core';
import { Square, Volume2 } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import { Section } from '../app/Section';
import { callTool } from '../live/requests';
import { useBrick } from '../live/store';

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
  const [hertz, setHertz] = useState<number | string>(440);
  return (
    <Section title="Sound">
      <Paper
        p="sm"
        component="form"
        onSubmit={(event) => (event.preventDefault(), void callTool('play_tone', { frequency_hz: Number(hertz) }))}
      >
        <Group gap={6} wrap="nowrap">
          <NumberInput
            size="xs"
            flex={1}
            aria-label="Pitch"
            suffix=" Hz"
            min={200}
            max={14000}
            step={20}
            allowDecimal={false}
            value={hertz}
            onChange={setHertz}
          />
          <Button type="submit" variant="default" leftSection={<Volume2 size={14} />}>
            Play a tone
          </Button>
          <Button variant="default" onClick={() => void callTool('stop_sound', {})}>
            Silence
          </Button>
        </Group>
      </Paper>
    </Section>
  );
}
