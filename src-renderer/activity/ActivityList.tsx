import { Badge, Code, Group, Paper, Text } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ActivityEntry } from '#shared/live-state';
import { Section } from '../app/Section';

/** Error codes are in capitals, and the reasons of a motion that ended early are not. */
function colorOf(outcome: string): string {
  if (outcome === 'ok') return 'green';
  if (outcome === 'running') return 'cyan';
  return outcome === outcome.toUpperCase() ? 'red' : 'orange';
}

function Entry({ entry }: { entry: ActivityEntry }): ReactElement {
  return (
    <Group
      component="li"
      px="sm"
      py={6}
      gap="xs"
      wrap="nowrap"
      justify="space-between"
      style={{ borderBottom: '1px solid var(--line)' }}
    >
      <div style={{ minWidth: 0 }}>
        <Text size="sm" fw={500} truncate>
          {entry.action}
        </Text>
        <Text size="xs" c="dimmed" truncate title={entry.detail}>
          {[new Date(entry.startedAt).toLocaleTimeString(), entry.caller, entry.detail].filter(Boolean).join(' · ')}
        </Text>
      </div>
      <Badge variant="light" color={colorOf(entry.outcome)} flex="none">
        {entry.outcome.replaceAll('_', ' ')}
      </Badge>
    </Group>
  );
}

export function ActivityList({ entries, hosts }: { entries: ActivityEntry[]; hosts: string[] }): ReactElement {
  const connected = (
    <Text size="xs" c="dimmed" truncate>
      {hosts.length === 0 ? 'No host connected' : `Connected: ${hosts.join(', ')}`}
    </Text>
  );
  return (
    <Section title="Activity" aside={connected} grows>
      <Paper withBorder className="fill" style={{ overflowY: 'auto' }}>
        {entries.length === 0 ? (
          <Text size="sm" c="dimmed" p="md" className="selectable">
            Every call shows here. To let an LLM drive, add <Code>robot-nxt-control-mcp-stdio</Code> to its host as an
            MCP server.
          </Text>
        ) : (
          <ul style={{ margin: 0, padding: 0 }}>
            {entries.map((entry) => (
              <Entry key={entry.id} entry={entry} />
            ))}
          </ul>
        )}
      </Paper>
    </Section>
  );
}
