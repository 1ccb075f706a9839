// Replacing a file in one step, also while a virus scanner or an indexer has it open.
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import writeFileAtomic from 'write-file-atomic';
import { Mutex } from './mutex';
import { isSystemError } from './system-errors';

/** Elsewhere than on Windows, EACCES is a matter of permissions, which no waiting changes. */
const HELD_OPEN = ['EPERM', 'EBUSY', ...(process.platform === 'win32' ? ['EACCES'] : [])];
/** About 2.5 s in all. */
const RETRY_AFTER_MS = [10, 20, 40, 80, 160, 320, 640, 1280];

/** Repeats a file operation while another program holds the file. It must be one that does nothing when it fails. */
export async function despiteScanners<T>(operation: () => Promise<T>): Promise<T> {
  for (const ms of RETRY_AFTER_MS) {
    try {
      return await operation();
    } catch (error) {
      if (!isSystemError(error, ...HELD_OPEN)) throw error;
      await setTimeout(ms);
    }
  }
  return operation();
}

/** By path, so that a write which is being repeated cannot land on top of a later one. */
const writers = new Map<string, { turns: Mutex; count: number }>();

/** write-file-atomic tries its rename only once. */
export function writeAtomically(path: string, content: string | Buffer, options?: { mode?: number }): Promise<void> {
  const key = resolve(path);
  const writer = writers.get(key) ?? { turns: new Mutex(), count: 0 };
  writers.set(key, writer);
  writer.count++;
  return writer.turns
    .run(() => despiteScanners(() => writeFileAtomic(path, content, { ...options })))
    .finally(() => --writer.count === 0 && writers.delete(key));
}
