import * as z from 'zod';
import { defineTool } from '../../../tools/definition';
import * as f from './fields';

const recording = {
  recording_id: f.id.optional().describe('The name of an .ndjson or .wpilog file. Default: the newest.'),
  output_dir: f.outputDir,
};
/** Unix time in seconds fits. */
const time = z.number().min(0).max(9e9);
const timeWindow = {
  start: time.optional().describe("In the recording's own seconds. Inclusive."),
  end: time.optional().describe('Exclusive.'),
  last_seconds: time.optional().describe('Counted back from the newest event.'),
  sample_interval: f.sampleInterval,
  format: z.enum(['samples', 'summary']).default('samples'),
};

export const recordingFile = z.object({
  id: f.text,
  path: f.text,
  size_bytes: f.number,
  modified: f.number,
  modified_iso: f.text,
});
export type RecordingFile = z.output<typeof recordingFile>;

export const offlineTools = {
  nt_list_recordings: defineTool({
    title: 'List recordings',
    description: 'List the NDJSON recordings and WPILOG files, newest first.',
    effect: 'read',
    input: { output_dir: f.outputDir },
    output: f.orError({ result: z.array(recordingFile), truncated: f.flag, total: f.number }),
    textField: 'result',
  }),
  nt_get_recording_info: defineTool({
    title: 'Describe a recording',
    description: "Read a recording's duration, its first and last time, and its counts of samples and topics.",
    effect: 'read',
    input: recording,
    output: f.orError({
      ...recordingFile.shape,
      duration_seconds: f.number,
      start_time: f.number,
      end_time: f.number,
      total_samples: f.number,
      topic_count: f.number,
      skipped_lines: f.number,
      simulated: f.flag,
      note: f.text,
    }),
  }),
  nt_get_history: defineTool({
    title: 'Read a topic from a recording',
    description:
      'Read the samples of one topic, or a summary of the whole window, which limit does not cut. total_rows counts past any clipping.',
    effect: 'read',
    input: { topic: f.topic, field: f.field, ...recording, ...timeWindow, limit: f.rowCount.default(5000) },
    output: f.orError({
      topic: f.text,
      recording_id: f.text,
      ...f.clipping,
      skipped_lines: f.number,
      simulated: f.flag,
      note: f.text,
      samples: z.array(f.sample),
      summary: f.summary,
    }),
  }),
  nt_list_topics_offline: defineTool({
    title: 'List the topics of a recording',
    description: 'List the sorted names that pass all of the given filters.',
    effect: 'read',
    input: { ...recording, ...f.filters },
    output: f.orError({ result: z.array(f.text), truncated: f.flag, total: f.number, skipped_lines: f.number }),
    textField: 'result',
  }),
  nt_subscribe_offline: defineTool({
    title: 'Read topics from a recording',
    description: 'As nt_get_history, for every selected topic. The bare prefix / is refused.',
    effect: 'read',
    input: {
      ...f.selectors,
      ...recording,
      ...timeWindow,
      limit: f.rowCount.default(1000).describe('The most rows for each topic.'),
      max_rows: f.rowCount.default(5000).describe('The most rows in all.'),
    },
    output: f.orError({
      recording_id: f.text,
      topics: f.byTopic(z.union([z.array(f.sample), f.summary])),
      ...f.clipping,
      skipped_lines: f.number,
      simulated: f.flag,
      note: f.text,
    }),
  }),
};
