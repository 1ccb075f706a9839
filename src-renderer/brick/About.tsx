import { Button, Group, Paper, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Section } from '../app/Section';
import { showMessage } from '../live/messages';
import { callTool } from '../live/requests';
import { useBrick } from '../live/store';
import { submitting } from '../app/forms';

const LONGEST_NAME = 15;
const KEPT_AFTER_RESTART = 8;

function Rename({ name }: { name: string }): ReactElement {
  const [typed, setTyped] = useState(name);
  const wanted = typed.trim();
  const isPlain = /^[ -~]*$/.test(wanted);
  const rename = async (): Promise<void> => {
    if (await callTool('set_brick_name', { name: wanted }))
      showMessage({ kind: 'done', text: `The brick is now called ${wanted}.` });
  };
  return (
    <form onSubmit={submitting(rename)}>
      <Group gap={6} align="flex-start" wrap="nowrap">
        <TextInput
          size="xs"
          flex={1}
          aria-label="Name of the brick"
          maxLength={LONGEST_NAME}
          value={typed}
          error={!isPlain && 'The brick knows only plain letters, without accents.'}
          description={
            wanted.length > KEPT_AFTER_RESTART &&
            `After a restart it keeps only "${wanted.slice(0, KEPT_AFTER_RESTART)}".`
          }
          inputWrapperOrder={['input', 'description', 'error']}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" variant="default" disabled={wanted === '' || wanted === name || !isPlain}>
          Rename
        </Button>
      </Group>
    </form>
  );
}

export function About(): ReactElement | undefined {
  const info = useBrick((brick) => brick.info);
  if (!info) return undefined;
  const facts = { Address: info.bluetooth_address, Firmware: info.firmware_version, Protocol: info.protocol_version };
  return (
    <Section title="About">
      <Paper p="sm">
        <Rename key={info.name} name={info.name} />
        <Group component="dl" mt="xs" mb={0} justify="space-between" gap="xs">
          {Object.entries(facts).map(([name, value]) => (
            <div key={name}>
              <Text component="dt" size="xs" c="dimmed">
                {name}
              </Text>
              <Text component="dd" size="sm" fw={500} className="selectable">
                {value}
              </Text>
            </div>
          ))}
        </Group>
      </Paper>
    </Section>
  );
}
