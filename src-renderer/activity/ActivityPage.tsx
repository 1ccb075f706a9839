import { Button, Group, Paper, SegmentedControl, Select, Stack, Text, TextInput } from '@mantine/core';
import { ChevronLeft, ChevronRight, FileSpreadsheet, ScrollText, Search, SearchX } from 'lucide-react';
import { useState, type ReactElement } from 'react';
import type { ActivityEntry } from '#shared/activity';
import { toCsv } from '../app/csv';
import { EmptyState } from '../app/EmptyState';
import { fileStamp } from '../app/format';
import { IconButton } from '../app/IconButton';
import { saveFile } from '../live/requests';
import { ActivityTable } from './ActivityTable';
import { matcher, type Filter } from './filter';
import { activity, useActivity } from './store';

const ROWS = 50;
const EVERYBODY = '';
const NO_FILTER: Filter = { text: '', caller: null, kind: 'All' };

function exportCsv(entries: ActivityEntry[]): Promise<void> {
  const rows = entries.map(({ startedAt, caller, action, detail, outcome, durationMs, note }) => [
    new Date(startedAt).toISOString(),
    caller,
    action,
    detail,
    outcome,
    durationMs,
    note,
  ]);
  const header = ['time', 'caller', 'call', 'arguments', 'outcome', 'duration_ms', 'note'];
  return saveFile(`activity-${fileStamp(Date.now())}.csv`, toCsv([header, ...rows]));
}

export function ActivityPage(): ReactElement {
  const { isLoading } = useActivity();
  const [filter, setFilter] = useState(NO_FILTER);
  /** Counted from the oldest, so that an older page stands still while calls come in. */
  const [pinnedEnd, setEnd] = useState(Infinity);
  const change = (changes: Partial<Filter>): void => {
    setFilter({ ...filter, ...changes });
    setEnd(Infinity);
  };
  const matches = activity.entries.filter(matcher(filter));
  const end = Math.min(pinnedEnd, matches.length);
  const shown = matches.slice(Math.max(0, end - ROWS), end).toReversed();
  const callers = [...new Set(activity.entries.map(({ caller }) => caller))]
    .filter((caller) => caller !== EVERYBODY)
    .toSorted();
  const empty = isLoading ? (
    <EmptyState title="Reading the log" />
  ) : activity.entries.length === 0 ? (
    <EmptyState icon={ScrollText} title="Nothing has happened yet">
      Every call shows here with its outcome: yours, a host's and a behavior's.
    </EmptyState>
  ) : (
    <EmptyState
      icon={SearchX}
      title="No call matches"
      actions={
        <Button variant="default" onClick={() => change(NO_FILTER)}>
          Clear the filter
        </Button>
      }
    />
  );
  return (
    <Stack gap={8} flex={1} pt={4}>
      <Group gap={6} wrap="nowrap">
        <TextInput
          size="xs"
          w={240}
          aria-label="Search"
          placeholder="Search"
          leftSection={<Search size={14} />}
          value={filter.text}
          onChange={({ target }) => change({ text: target.value })}
        />
        <Select
          w={180}
          aria-label="Caller"
          data={[{ value: EVERYBODY, label: 'All callers' }, ...callers]}
          value={filter.caller ?? EVERYBODY}
          onChange={(caller) => change({ caller: caller || null })}
        />
        <SegmentedControl<Filter['kind']>
          size="xs"
          aria-label="Kind"
          bg="var(--line)"
          data={['All', 'Problems', 'Stops']}
          value={filter.kind}
          onChange={(kind) => change({ kind })}
        />
        <Button
          variant="default"
          ml="auto"
          leftSection={<FileSpreadsheet size={15} />}
          disabled={matches.length === 0}
          onClick={() => void exportCsv(matches)}
        >
          Export CSV
        </Button>
      </Group>
      <Paper
        className="fill"
        style={{ overflowY: 'auto' }}
        tabIndex={0}
        role="region"
        aria-label="Calls"
        key={pinnedEnd}
      >
        {shown.length > 0 ? <ActivityTable entries={shown} /> : empty}
      </Paper>
      <Group gap={6} justify="flex-end">
        <Text size="xs" c="dimmed" mr={6}>
          {shown.length > 0 &&
            `${matches.length - end + 1} to ${matches.length - end + shown.length} of ${matches.length.toLocaleString()}`}
        </Text>
        <IconButton
          icon={ChevronLeft}
          label="Newer"
          disabled={end === matches.length}
          onClick={() => setEnd(end + ROWS >= matches.length ? Infinity : end + ROWS)}
        />
        <IconButton icon={ChevronRight} label="Older" disabled={end <= ROWS} onClick={() => setEnd(end - ROWS)} />
      </Group>
    </Stack>
  );
}
