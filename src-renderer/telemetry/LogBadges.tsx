import { Badge } from '@mantine/core';
import type { ReactElement } from 'react';
import type { LogSummary } from '#shared/telemetry/tools';

const STATE_COLORS: Partial<Record<LogSummary['state'], string>> = {
  running: 'gray',
  failed: 'red',
  interrupted: 'orange',
};

/** What is out of the ordinary about a log. */
export function LogBadges({ log: { state, simulated, simulated_channels } }: { log: LogSummary }): ReactElement {
  return (
    <>
      {simulated && (
        <Badge ml={4} flex="none" color="gray">
          {simulated_channels ? 'partly simulated' : 'simulated'}
        </Badge>
      )}
      {STATE_COLORS[state] && (
        <Badge ml={4} flex="none" color={STATE_COLORS[state]}>
          {state}
        </Badge>
      )}
    </>
  );
}
