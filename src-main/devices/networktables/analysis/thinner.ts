import { isDeepStrictEqual } from 'node:util';

/** Unix seconds as a double are only this exact. */
const TIME_SLACK = 1e-6;

export interface Thinning {
  sample_interval?: number;
  change_only?: number;
}

export interface Row {
  topic: string;
  /** Seconds on the robot's clock. */
  time: number;
  value: unknown;
}

/** Gives a test of whether a row is kept, which compares it with the last one kept of its topic. */
export function createThinner({ sample_interval, change_only }: Thinning): (row: Row) => boolean {
  if (!sample_interval && change_only === undefined) return () => true;
  const kept = new Map<string, Row>();
  const hasChanged = (before: unknown, now: unknown): boolean =>
    change_only === undefined ||
    (typeof before === 'number' && typeof now === 'number'
      ? Math.abs(now - before) > change_only
      : !isDeepStrictEqual(before, now));
  return (row) => {
    const last = kept.get(row.topic);
    if (last && sample_interval && Math.abs(row.time - last.time) < sample_interval - TIME_SLACK) return false;
    if (last && !hasChanged(last.value, row.value)) return false;
    kept.set(row.topic, row);
    return true;
  };
}
