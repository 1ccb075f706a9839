import { fieldOf } from '#shared/devices/networktables/fields';
import type { Sample, Summary } from '#shared/devices/networktables/tools/fields';
import type { offlineTools } from '#shared/devices/networktables/tools/offline-tools';
import type { offlineWindowTools } from '#shared/devices/networktables/tools/window-tools';
import { invalidArgument, messageOf, RobotError } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import type { ToolResult } from '#shared/tools/definition';
import { fitting } from '../analysis/budget';
import { createCollector, type Bounds, type Collected } from '../analysis/collector';
import { Selector } from '../analysis/selector';
import { createThinner, type Row } from '../analysis/thinner';
import type { AnyHandler, Arguments, Handlers } from '../handlers';
import { chartSeries, listSeries } from './chart';
import { explainEmptyFile, explainNoRows } from './explain';
import { listRecordings } from './folder';
import { RecordingReader } from './reader';

type Query = Pick<
  Arguments<'nt_get_history'>,
  'start' | 'end' | 'last_seconds' | 'sample_interval' | 'format' | 'field'
> &
  Bounds;

/** The window first, then thinning, and the limits last, so that they never bend a summary. */
function query(
  reader: RecordingReader,
  selector: Selector,
  args: Query,
): Collected<Sample[] | Summary> & { note?: string } {
  const { start = -Infinity, end = Infinity, last_seconds, field } = args;
  if (start > end) throw invalidArgument(`start (${start}) is after end (${end}). Swap them.`);
  const from = last_seconds === undefined ? start : Math.max(start, reader.survey().end - last_seconds);
  const names = selector.hasPatterns ? selector.filter(reader.survey().topics) : [...selector.topics];
  const wanted = {
    prefixes: names.length > 0 || selector.hasPatterns ? names : selector.prefixes,
    accepts: (topic: string, time: number): boolean => time >= from && time < end && selector.matches(topic),
  };
  const { result } = reader.collect(wanted, () => {
    const [collector, isKept] = [createCollector(args.format, args, reader.timeline), createThinner(args)];
    const add = (row: Row): void => {
      const value = fieldOf(row.value, field);
      if (value !== undefined && isKept(row)) collector.add({ ...row, value });
    };
    return { collector, add };
  }).collector;
  return result.total_rows > 0 ? result : { ...result, note: explainNoRows(reader, selector, { from, end, field }) };
}

/** Only the list, unless there is more to say. */
function listing<Item>(
  all: Item[],
  skipped = 0,
): { result: Item[]; truncated?: boolean; total?: number; skipped_lines?: number } {
  const result = fitting(all);
  return {
    result,
    ...(result.length < all.length && { truncated: true, total: all.length }),
    ...(skipped > 0 && { skipped_lines: skipped }),
  };
}

const originOf = ({
  file,
  skipped,
  meta,
}: RecordingReader): { recording_id: string; skipped_lines: number; simulated?: boolean } => ({
  recording_id: file.id,
  skipped_lines: skipped,
  ...(meta?.simulated && { simulated: true }),
});

const handlers: Handlers<typeof offlineTools & typeof offlineWindowTools, undefined> = {
  nt_list_recordings: async ({ output_dir }) => listing(await listRecordings(output_dir)),

  async nt_get_recording_info(args) {
    const reader = await RecordingReader.open(args);
    const { start, end, samples, topics } = reader.survey();
    const { recording_id: _id, ...origin } = originOf(reader);
    return {
      ...reader.file,
      duration_seconds: roundTo(end - start, 6),
      start_time: start,
      end_time: end,
      total_samples: samples,
      topic_count: topics.length,
      ...origin,
      note: explainEmptyFile(reader),
    };
  },

  async nt_get_history(args) {
    const reader = await RecordingReader.open(args);
    const { byTopic, ...counts } = query(reader, new Selector({ topics: [args.topic] }), args);
    const [found = args.format === 'summary' ? { count: counts.total_rows } : []] = Object.values(byTopic);
    return {
      topic: args.topic,
      ...originOf(reader),
      ...counts,
      ...(Array.isArray(found) ? { samples: found } : { summary: found }),
    };
  },

  async nt_list_topics_offline(args) {
    const selector = Selector.forFilters(args);
    const reader = await RecordingReader.open(args);
    return listing(selector.filter(reader.survey().topics), reader.skipped);
  },

  async nt_subscribe_offline(args) {
    const selector = Selector.forCapture(args, true);
    const reader = await RecordingReader.open(args);
    const { byTopic, ...counts } = query(reader, selector, args);
    return { ...originOf(reader), topics: byTopic, ...counts };
  },

  async nt_panel_series(args) {
    const reader = await RecordingReader.open(args);
    return { channels: listSeries(reader), skipped: reader.skipped };
  },

  nt_panel_chart: async (args) => chartSeries(await RecordingReader.open(args), args.channels),
};

/** A failure that the caller can mend is a result with `error`. The window's own tools throw it. */
export async function runOffline(tool: string, args: object): Promise<ToolResult> {
  try {
    return { ...(await (handlers as Record<string, AnyHandler<undefined>>)[tool]?.(args as never, undefined)) };
  } catch (error) {
    const isOfDisk = error instanceof Error && 'syscall' in error;
    const failure = isOfDisk
      ? new RobotError('STORAGE_ERROR', `Cannot read it (${messageOf(error)}). Check the folder and its permissions.`)
      : error;
    if (!(failure instanceof RobotError) || tool.startsWith('nt_panel_')) throw failure;
    return { error: failure.message };
  }
}
