import { randomBytes } from 'node:crypto';

let lastMs = 0;

/** Sorts by time, and is safe as a file name: 20261225-120000-1f4abc. */
export function createId(): string {
  lastMs = Math.max(Date.now(), lastMs + 1);
  const stamp = new Date(lastMs).toISOString().slice(0, 19).replaceAll(/[-:]/g, '').replace('T', '-');
  return `${stamp}-${(lastMs % 1000).toString(16).padStart(3, '0')}${randomBytes(2).toString('hex').slice(1)}`;
}

export function isId(text: string): boolean {
  return /^\d{8}-\d{6}-[0-9a-f]{6}$/.test(text);
}
