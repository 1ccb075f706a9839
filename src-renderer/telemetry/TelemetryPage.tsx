import './telemetry.css';
import { Button, Group, Paper, Stack, Text, useComputedColorScheme } from '@mantine/core';
import { ArrowLeft, ChartLine, FileSpreadsheet, FolderOpen, Image } from 'lucide-react';
import { useMemo, useRef, useState, type ReactElement } from 'react';
import { MAIN_DEVICE } from '#shared/catalog';
import { deviceOfChannel, lanesOf } from '#shared/catalog/channels';
import type { LogSummary } from '#shared/telemetry/tools';
import { EmptyState } from '../app/EmptyState';
import { countOf, dateAndTime } from '../app/format';
import { usePreferences } from '../app/preferences';
import { useBrick } from '../live/store';
import { explainFormatted } from '../wording/errors';
import { ChannelPicker } from './ChannelPicker';
import { Chart } from './Chart';
import { exportCsv, exportPng } from './export';
import { LogBadges } from './LogBadges';
import { LogsDialog } from './LogsDialog';
import type { Plot } from './plot';
import { RecordButton } from './RecordButton';
import { TimeControls } from './TimeControls';
import { backToLive, useView } from './view';

function LogTitle({ summary }: { summary: LogSummary }): ReactElement {
  const { startedAt, sample_count, error, note } = summary;
  const remark = error ? explainFormatted(error, {}) : note;
  return (
    <>
      <Button leftSection={<ArrowLeft size={15} />} flex="none" onClick={backToLive}>
        Back to live
      </Button>
      <LogBadges log={summary} />
      <Text size="sm" truncate title={remark}>
        Log of {dateAndTime.format(Date.parse(startedAt))}, {countOf(sample_count, 'sample')}. {remark}
      </Text>
    </>
  );
}

export function TelemetryPage(): ReactElement {
  const log = useView((view) => view.log);
  const chosen = usePreferences(({ channels }) => channels);
  const hasBrick = useBrick(() => true);
  const channels = log?.channels ?? chosen;
  const lanes = useMemo(() => lanesOf(channels), [channels]);
  const scheme = useComputedColorScheme('light', { getInitialValueInEffect: false });
  const plots = useRef<Plot[]>([]);
  const [isBrowsing, setBrowsing] = useState(false);
  const isEmpty = lanes.length === 0;
  return (
    <Stack gap={8} flex={1} pt={4}>
      <Group gap={6} wrap="nowrap">
        {log ? (
          <LogTitle summary={log.summary} />
        ) : (
          <>
            <ChannelPicker />
            <RecordButton />
          </>
        )}
        {!log && !hasBrick && channels.every((name) => deviceOfChannel(name) === MAIN_DEVICE) && (
          <Text size="sm" c="dimmed" ml={6}>
            No brick is connected, so nothing new is read.
          </Text>
        )}
        <Group gap={6} ml="auto" wrap="nowrap" flex="none">
          <Button variant="default" leftSection={<FolderOpen size={15} />} onClick={() => setBrowsing(true)}>
            Logs
          </Button>
          <Button
            variant="default"
            leftSection={<FileSpreadsheet size={15} />}
            disabled={isEmpty}
            onClick={() => void exportCsv(channels)}
          >
            Export CSV
          </Button>
          <Button
            variant="default"
            leftSection={<Image size={15} />}
            disabled={isEmpty}
            onClick={() => void exportPng(plots.current, scheme)}
          >
            Export PNG
          </Button>
        </Group>
      </Group>
      {isEmpty ? (
        <Paper className="fill">
          <EmptyState icon={ChartLine} title="Nothing to chart">
            Pick some under Channels, or open an earlier log.
          </EmptyState>
        </Paper>
      ) : (
        <Chart lanes={lanes} scheme={scheme} plotsRef={plots} />
      )}
      <TimeControls canPause={!log} />
      <Text id="chart-hint" fz={11} c="dimmed" mb={-6}>
        Drag to scroll, and use the wheel to zoom. On the chart, arrows scroll, + and − zoom, Shift with arrows moves
        the cursor, and Space pauses.
      </Text>
      {isBrowsing && <LogsDialog onClose={() => setBrowsing(false)} />}
    </Stack>
  );
}
