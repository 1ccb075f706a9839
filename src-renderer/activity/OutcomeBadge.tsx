import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ActivityEntry } from '#shared/activity';
import { isErrorCode, shownEntry } from './shown';

function colorOf(outcome: string): string {
  if (outcome === 'ok') return 'green';
  if (outcome === 'running') return 'cyan';
  return isErrorCode(outcome) || outcome === 'failed' ? 'red' : 'orange';
}

export function OutcomeBadge({ entry }: { entry: ActivityEntry }): ReactElement {
  const { outcome, note } = shownEntry(entry);
  return (
    <Badge size="sm" color={colorOf(entry.outcome)} flex="none" title={note}>
      {outcome}
    </Badge>
  );
}
