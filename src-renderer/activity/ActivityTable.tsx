import { Table, Text } from '@mantine/core';
import { memo, type ReactElement } from 'react';
import type { ActivityEntry } from '#shared/activity';
import { OutcomeBadge } from './OutcomeBadge';
import { shownEntry } from './shown';

const WIDTHS = { Time: 124, Caller: 116, Call: 190, Arguments: undefined, Outcome: 150, Duration: 80 };

const Row = memo(function Row({ entry }: { entry: ActivityEntry }): ReactElement {
  const { time, caller, action, args, note, duration } = shownEntry(entry);
  return (
    <Table.Tr style={{ verticalAlign: 'baseline' }}>
      <Table.Td c="dimmed">{time}</Table.Td>
      <Table.Td>{caller}</Table.Td>
      <Table.Td fw={600}>{action}</Table.Td>
      <Table.Td>
        <Text fz={11} ff="monospace" c="dimmed">
          {args}
        </Text>
        {note}
      </Table.Td>
      <Table.Td>
        <OutcomeBadge entry={entry} />
      </Table.Td>
      <Table.Td ta="right">{duration}</Table.Td>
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
