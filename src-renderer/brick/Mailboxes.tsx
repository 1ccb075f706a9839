import { Button, Group, Paper, Select, Stack, Text, TextInput } from '@mantine/core';
import { useState, type ReactElement } from 'react';
import { Section } from '../app/Section';
import { callTool } from '../live/requests';
import { useBrick } from '../live/store';
import { submitting } from '../app/forms';

/** A program's answers to an inbox are this much higher. */
const INBOXES = 10;
const LINES_KEPT = 100;
const OPTIONS = Array.from({ length: INBOXES }, (_, inbox) => ({ value: String(inbox), label: `Inbox ${inbox}` }));

export function Mailboxes(): ReactElement {
  const hasProgram = useBrick(({ program }) => program !== null);
  const [inbox, setInbox] = useState(0);
  const [data, setData] = useState('');
  const [lines, setLines] = useState<{ id: number; what: string; text?: string }[]>([]);
  const note = (what: string, text?: string): void =>
    setLines((before) => [{ id: (before[0]?.id ?? 0) + 1, what, text }, ...before.slice(0, LINES_KEPT - 1)]);
  const send = async (): Promise<void> => {
    if (!(await callTool('mailbox_send', { inbox, data }))) return;
    note(`Sent to ${inbox}:`, data);
    setData('');
  };
  const receive = async (): Promise<void> => {
    const message = await callTool('mailbox_receive', { inbox: inbox + INBOXES });
    if (message?.data === null) note(`No answer is waiting in ${message.inbox}.`);
    else if (message) note(`Received from ${message.inbox}:`, message.data);
  };
  return (
    <Section title="Mailboxes" grows>
      <Paper p="sm" flex={1} component="form" onSubmit={submitting(send)}>
        <Stack gap={6} h="100%">
          <Group gap={6} wrap="nowrap">
            <TextInput
              size="xs"
              flex={1}
              aria-label="Message"
              placeholder="Message"
              maxLength={58}
              value={data}
              onChange={({ target }) => setData(target.value)}
            />
            <Button type="submit" variant="default" disabled={!hasProgram}>
              Send
            </Button>
          </Group>
          <Group gap={6} wrap="nowrap">
            <Select
              flex={1}
              aria-label="Inbox"
              data={OPTIONS}
              value={String(inbox)}
              onChange={(chosen) => setInbox(Number(chosen))}
            />
            <Button variant="default" disabled={!hasProgram} onClick={() => void receive()}>
              Read an answer
            </Button>
          </Group>
          <div
            className="fill selectable"
            role="log"
            aria-label="Messages"
            tabIndex={0}
            style={{ overflowY: 'auto', minHeight: 48 }}
          >
            {!hasProgram && (
              <Text size="xs" c="dimmed">
                Mailboxes work while a program runs on the brick. It reads inboxes 0 to 9, and answers in 10 to 19.
              </Text>
            )}
            {lines.map(({ id, what, text }) => (
              <Text key={id} size="xs" style={{ overflowWrap: 'anywhere' }}>
                {what} <b>{text}</b>
              </Text>
            ))}
          </div>
        </Stack>
      </Paper>
    </Section>
  );
}
