// What the readers of both formats have in common. They block, so they run on a thread of their own.
import { closeSync, openSync, readSync } from 'node:fs';

const CHUNK_BYTES = 64 * 1024;
/** Of a line or a record. A longer one is skipped. */
export const LONGEST_ENTRY = 24 * 2 ** 20;

export interface Scan {
  /** A hint: rows whose topic starts with none of these may be passed over. */
  prefixes?: readonly string[];
  /** `read` decodes the value, and only works during the call. */
  visit(topic: string, time: number, read: () => unknown): void;
}

/** Each chunk is overwritten by the next. */
export function* chunksOf(path: string): Generator<Buffer> {
  const file = openSync(path, 'r');
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  try {
    for (let length; (length = readSync(file, buffer)) > 0;) yield buffer.subarray(0, length);
  } finally {
    closeSync(file);
  }
}
