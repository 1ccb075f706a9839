// What the rows cannot say, in a file beside the recording. A recording is complete without it.
import { basename, dirname } from 'node:path';
import * as z from 'zod';
import { readDocument, writeDocument } from '#main/platform/document';
import { diskStore } from '#main/platform/store';

const schema = z.object({
  started_at: z.iso.datetime(),
  /** On the robot's clock. */
  start_time: z.number(),
  simulated: z.boolean(),
  enabled: z.array(z.tuple([z.number(), z.boolean()])),
});
const FORMAT = { version: 1, schema };
export type Meta = z.output<typeof schema>;

const nameOf = (recording: string): string => basename(recording).replace(/\.ndjson$/i, '') + '.meta.json';

export function writeMeta(recording: string, meta: Meta): Promise<void> {
  return writeDocument(diskStore(dirname(recording)), nameOf(recording), FORMAT, meta);
}

/** Other recorders keep other things under this name, so one that is not understood is left alone. */
export function readMeta(recording: string): Promise<Meta | undefined> {
  return readDocument(diskStore(dirname(recording)), nameOf(recording), FORMAT).catch(() => undefined);
}
