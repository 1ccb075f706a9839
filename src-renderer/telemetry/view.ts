// What the chart shows: live history or a log, and which part of it.
import { create } from 'zustand';
import type { ToolOutput } from '#shared/catalog';
import { deviceOfChannel } from '#shared/catalog/channels';
import { clamp } from '#shared/numbers';
import { RECORDING, simulatedChannelsOf, type LogSummary } from '#shared/telemetry/tools';
import { usePreferences } from '../app/preferences';
import { showMessage } from '../live/messages';
import { callTool, ROUTINE } from '../live/requests';
import { history, HISTORY_MS, simulatedColumn } from './history';
import { parseLog } from './log-file';
import type { Samples, TimeRange } from './samples';

const SHORTEST_SPAN_MS = 200;
const LIVE = { log: undefined, spanMs: 30_000, end: undefined, cursor: undefined };

export interface View {
  log?: { summary: LogSummary; samples: Samples; channels: string[] };
  spanMs: number;
  /** Absent while it follows the present. */
  end?: number;
  /** From 0 at the left edge to 1 at the right. */
  cursor?: number;
}

export const useView = create<View>(() => LIVE);

export function samplesOf({ log }: View): Samples {
  return log?.samples ?? history;
}

/** Whether a channel's value in a row was simulated when it was sampled. */
export function isSimulatedIn(view: View, channel: string, row: number): boolean {
  if (samplesOf(view).valueAt(channel, row) === undefined) return false;
  if (view.log) return simulatedChannelsOf(view.log.summary).includes(channel);
  return history.valueAt(simulatedColumn(deviceOfChannel(channel)), row) === 1;
}

export function rangeOfView(view: View): TimeRange {
  const to = view.end ?? samplesOf(view).range.to;
  return { from: to - view.spanMs, to };
}

/** Keeps the view on the data. */
function show(end: number | undefined, spanMs: number): void {
  const { from, to } = samplesOf(useView.getState()).range;
  useView.setState({ spanMs, end: end && clamp(end, Math.min(to, from + spanMs), to) });
}

export function scrollTo(end: number): void {
  show(end, useView.getState().spanMs);
}

export function scrollBy(shareOfSpan: number): void {
  const view = useView.getState();
  scrollTo(rangeOfView(view).to + shareOfSpan * view.spanMs);
}

/** What is at `anchor`, a share of the width, stays there. A live view keeps following. */
export function zoomTo(wantedMs: number, anchor = 0.5): void {
  const view = useView.getState();
  const { from, to } = samplesOf(view).range;
  const spanMs = clamp(wantedMs, SHORTEST_SPAN_MS, Math.max(HISTORY_MS, view.log ? to - from : 0));
  show(view.end && view.end + (spanMs - view.spanMs) * (1 - anchor), spanMs);
}

export function togglePause(): void {
  const { log, end } = useView.getState();
  if (!log) useView.setState({ end: end === undefined ? history.range.to : undefined });
}

export async function openLog(summary: LogSummary): Promise<void> {
  const pages: string[] = [];
  for (let offset: number | undefined = 0; offset !== undefined;) {
    const page: ToolOutput<'log_export'> | undefined = await callTool(
      'log_export',
      { job_id: summary.job_id, offset },
      ROUTINE,
    );
    if (!page) return;
    pages.push(page.content);
    offset = page.next_offset;
  }
  const { samples, channels } = parseLog(pages, Date.parse(summary.startedAt));
  if (samples.length === 0) return showMessage({ kind: 'warning', text: 'That log has no samples to show.' });
  showLog({ summary, samples, channels });
}

export function showLog(log: NonNullable<View['log']>): void {
  const { from, to } = log.samples.range;
  useView.setState({ log, end: to, spanMs: Math.max(SHORTEST_SPAN_MS, to - from) });
}

export function backToLive(): void {
  useView.setState(LIVE);
}

/** Adds channels to the live chart, in place of the first ones if it is full, and shows it. */
export function showOnChart(names: string[]): void {
  backToLive();
  usePreferences.setState(({ channels }) => ({
    channels: [...new Set([...channels, ...names])].slice(-RECORDING.mostChannels),
    page: 'Telemetry',
  }));
}
