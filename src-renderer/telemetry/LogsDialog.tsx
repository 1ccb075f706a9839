import { Modal, NavLink, Text } from '@mantine/core';
import { FolderOpen, TriangleAlert } from 'lucide-react';
import { useEffect, useState, type ReactElement } from 'react';
import { describeChannel } from '#shared/catalog/channels';
import { LOGS_LISTED, type LogSummary } from '#shared/telemetry/tools';
import { EmptyState } from '../app/EmptyState';
import { countOf, dateAndTime } from '../app/format';
import { ROUTINE, tryTool, type ToolReply } from '../live/requests';
import { explainFormatted } from '../wording/errors';
import { LogBadges } from './LogBadges';
import { openLog } from './view';

function LogRow({ log, onOpen }: { log: LogSummary; onOpen: () => void }): ReactElement {
  const { startedAt, sample_count, channels, error } = log;
  return (
    <NavLink
      component="button"
      label={`${dateAndTime.format(Date.parse(startedAt))} · ${countOf(sample_count, 'sample')}`}
      description={channels.map((name) => describeChannel(name).label).join(', ')}
      title={error ? explainFormatted(error, {}) : undefined}
      rightSection={<LogBadges log={log} />}
      onClick={onOpen}
    />
  );
}

export function LogsDialog({ onClose }: { onClose: () => void }): ReactElement {
  const [{ result, error }, setListing] = useState<ToolReply<'list_logs'>>({});
  useEffect(() => void tryTool('list_logs', {}, ROUTINE).then(setListing), []);
  return (
    <Modal opened title="Logs" size="lg" onClose={onClose}>
      {!result && (
        <EmptyState icon={error && TriangleAlert} title={error ? 'Cannot list the logs' : 'Looking for logs'}>
          {error?.text}
        </EmptyState>
      )}
      {result?.logs.length === 0 && (
        <EmptyState icon={FolderOpen} title="No logs yet">
          Press Record to make one. Those that a host starts with log_start are listed here too.
        </EmptyState>
      )}
      {result?.logs.map((log) => (
        <LogRow key={log.job_id} log={log} onOpen={() => void openLog(log).then(onClose)} />
      ))}
      {result && (
        <Text size="xs" c="dimmed" mt="sm" className="selectable">
          {result.logs.length === LOGS_LISTED && `These are the latest ${LOGS_LISTED}. `}Logs are CSV files in{' '}
          {result.folder}
        </Text>
      )}
    </Modal>
  );
}
