import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import type { ActivityEntry } from '#shared/activity';

/** Error codes are in capitals, and the reasons of a motion that ended early are not. */
function colorOf(outcome: string): string {
  if (outcome === 'ok') return 'green';
  if (outcome === 'running') return 'cyan';
  return outcome === outcome.toUpperCase() || outcome === 'failed' ? 'red' : 'orange';
}

export function OutcomeBadge({ entry: { outcome, note } }: { entry: ActivityEntry }): ReactElement {
  return (
    <Badge size="sm" color={colorOf(outcome)} flex="none" title={note}>
      {outcome.replaceAll('_', ' ')}
    </Badge>
  );
}
