// Where the hub's address and the STOP latch go while the home cannot be written, since a stop must still work.
import { createHash } from 'node:crypto';
import { lstatSync, mkdirSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { PRODUCT_ID } from '#shared/product';

function pathFor(home: string): string {
  // Hosts leave TMPDIR out of their servers' environment, and every process must come to the same place.
  const parent = process.platform === 'win32' ? tmpdir() : '/tmp';
  const digest = createHash('sha256').update(`${process.getuid?.()} ${home}`).digest('hex');
  return join(parent, `${PRODUCT_ID}-${digest.slice(0, 16)}`);
}

/** Undefined unless it exists and is this user's alone, since anyone can make a folder of that name. */
export function findSpareFolder(home: string): string | undefined {
  const path = pathFor(home);
  try {
    const found = lstatSync(path);
    const isPrivate = !process.getuid || (found.uid === process.getuid() && (found.mode & 0o077) === 0);
    return found.isDirectory() && isPrivate ? path : undefined;
  } catch {
    return undefined;
  }
}

export function makeSpareFolder(home: string): string {
  mkdirSync(pathFor(home), { recursive: true, mode: 0o700 });
  const path = findSpareFolder(home);
  if (!path) throw new Error(`${pathFor(home)} is open to other users`);
  return path;
}
