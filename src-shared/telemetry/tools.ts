import * as z from 'zod';
import { LONGEST_CHANNEL } from '../channels';
import { defineTool } from '../tools/definition';
import * as f from '../tools/fields';

export const RECORDING = { intervalMs: 50, longestMinutes: 20, mostChannels: 16 };
export const LOGS_LISTED = 200;

const logTool: typeof defineTool = (tool) =>
  defineTool({ ...tool, output: { ...tool.output, simulated: f.flag.optional() } });
const job = { job_id: z.string().min(1).max(64) };

export const logStatus = z.object({
  job_id: f.text,
  state: z.enum(['running', 'completed', 'stopped', 'failed']),
  sample_count: f.number,
  error: f.text.nullable(),
  note: f.text.optional(),
  file: f.text.optional(),
});
export type LogStatus = z.output<typeof logStatus>;

export const logSummary = logStatus
  .omit({ file: true })
  .extend({ channels: z.array(f.text), startedAt: f.text, simulated: f.flag });
export type LogSummary = z.output<typeof logSummary>;

export const logTools = {
  log_start: logTool({
    title: 'Start a log',
    description: 'Record channels in the background while other calls go on. The finished log is kept on disk.',
    effect: 'act',
    onlyObserves: () => true,
    input: {
      channels: z
        .array(z.string().max(40))
        .min(1)
        .max(12)
        .describe('battery_mv, round_trip_ms, motor:<A-C> (degrees), speed:<A-C>, power:<A-C> or sensor:<1-4>:<type>.'),
      interval_ms: z.int().min(10).max(1000).default(100),
      duration_seconds: z.number().min(0.1).max(300).default(10),
    },
    output: { ok: f.ok, job_id: f.text, channels: z.array(f.text), state: f.text },
  }),
  log_status: logTool({
    title: 'Read the state of a log',
    description: "Read a log's state and sample count, and once it has finished, the path of its CSV file.",
    effect: 'read',
    input: job,
    output: logStatus.shape,
  }),
  log_stop: logTool({
    title: 'Stop a log',
    description: 'End a log early and keep what it has.',
    effect: 'stop',
    input: job,
    output: logStatus.shape,
  }),
  log_export: logTool({
    title: 'Export a log',
    description: 'Get a running or finished log as CSV. Touch is 0 or 1, and a colour is its number.',
    effect: 'read',
    input: { ...job, format: z.enum(['csv']).default('csv') },
    output: { job_id: f.text, format: f.text, content: f.text, sample_count: f.number },
  }),
};

/** The window's own. */
export const recordingTools = {
  record: defineTool({
    title: 'Record',
    description: 'As log_start, for longer and with more channels.',
    effect: 'act',
    isPersonOnly: true,
    input: { channels: z.array(z.string().max(LONGEST_CHANNEL)).min(1).max(RECORDING.mostChannels) },
    output: { job_id: f.text },
  }),
  list_logs: defineTool({
    title: 'List logs',
    description: 'List the latest logs, newest first.',
    effect: 'read',
    isPersonOnly: true,
    input: {},
    output: { logs: z.array(logSummary), folder: f.text },
  }),
};
