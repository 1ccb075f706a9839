import { Table, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import type { ActivityEntry } from '#shared/activity';
import { dateAndTime, formatDuration } from '../app/format';
import { OutcomeBadge } from './OutcomeBadge';

const WIDTHS = { Time: 136, Caller: 136, Call: 190, Arguments: undefined, Outcome: 156, Duration: 90 };

const Row = memo(function Row({ entry }: { entry: ActivityEntry }): ReactElement {
  return (
    <Table.Tr style={{ verticalAlign: 'baseline' }}>
      <Table.Td c="dimmed">{dateAndTime.format(entry.startedAt)}</Table.Td>
      <Table.Td>{entry.caller}</Table.Td>
      <Table.Td fw={600}>{entry.action}</Table.Td>
      <Table.Td>
        <Text fz={11} ff="monospace" c="dimmed">
          {entry.detail}
        </Text>
        {entry.note}
      </Table.Td>
      <Table.Td>
        <OutcomeBadge entry={entry} />
      </Table.Td>
      <Table.Td ta="right">{entry.durationMs !== undefined && formatDuration(entry.durationMs)}</Table.Td>
    </Table.Tr>
  );
});

export function ActivityTable({ entries }: { entries: ActivityEntry[] }): ReactElement {
  return (
    <Table stickyHeader layout="fixed" fz="xs" className="selectable" style={{ overflowWrap: 'anywhere' }}>
      <Table.Thead>
        <Table.Tr>
          {Object.entries(WIDTHS).map(([title, width]) => (
            <Table.Th key={title} w={width} ta={title === 'Duration' ? 'right' : undefined}>
              {title}
            </Table.Th>
          ))}
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {entries.map((entry) => (
          <Row key={entry.id} entry={entry} />
        ))}
      </Table.Tbody>
    </Table>
  );
}
