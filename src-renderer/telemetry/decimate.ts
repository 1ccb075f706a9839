import type { Quantity } from '#shared/channels';
import type { Samples, TimeRange } from './samples';

/** Null is a gap. */
export type Column = (number | null)[];

/** Adds three points for the rows: both extremes in their order, so that no spike is lost, then the end or a gap. */
function addBucket(into: Column, samples: Samples, values: Float64Array | undefined, first: number, end: number): void {
  let [least, most, leastRow, mostRow, last, hasGap] = [Infinity, -Infinity, 0, 0, NaN, false];
  for (
    let row = first, slot = samples.slotOf(first);
    row < end;
    row++, slot = slot + 1 === samples.capacity ? 0 : slot + 1
  ) {
    last = values?.[slot] ?? NaN;
    if (Number.isNaN(last)) hasGap = true;
    if (last < least) [least, leastRow] = [last, row];
    if (last > most) [most, mostRow] = [last, row];
  }
  if (least > most) into.push(null, null, null);
  else if (leastRow < mostRow) into.push(least, most, hasGap ? null : last);
  else into.push(most, least, hasGap ? null : last);
}

/** A range, with a row beyond each end, in at most about three points a bucket. */
export function decimate(
  samples: Samples,
  channels: string[],
  { from, to }: TimeRange,
  buckets: number,
): { times: number[]; columns: Column[] } {
  const times: number[] = [];
  const sources = channels.map((name) => ({ name, values: samples.column(name), points: [] as Column }));
  const bucketMs = (to - from) / buckets;
  const end = Math.min(samples.length, samples.rowFrom(to) + 1);
  for (let row = Math.max(0, samples.rowFrom(from) - 1); row < end;) {
    const start = samples.timeAt(row);
    // Buckets are fixed in time, so that the curve does not shimmer as it scrolls.
    const next = Math.min(end, samples.rowFrom((Math.floor(start / bucketMs) + 1) * bucketMs));
    if (next - row <= 3) {
      times.push(start);
      for (const { name, points } of sources) points.push(samples.valueAt(name, row) ?? null);
      row++;
    } else {
      const finish = samples.timeAt(next - 1);
      times.push(start, (start + finish) / 2, finish);
      for (const { values, points } of sources) addBucket(points, samples, values, row, next);
      row = next;
    }
  }
  return { times, columns: sources.map(({ points }) => points) };
}

/** What an axis has to cover, with a margin. */
export function rangeOf(columns: Column[], { leastSpan, states }: Quantity): [number, number] {
  let [least, most] = [Infinity, -Infinity];
  for (const column of states ? [Object.keys(states).map(Number)] : columns) {
    for (const value of column) {
      if (value !== null && value < least) least = value;
      if (value !== null && value > most) most = value;
    }
  }
  if (least > most) [least, most] = [0, 0];
  const reach = 0.6 * Math.max(leastSpan, most - least);
  return [(least + most) / 2 - reach, (least + most) / 2 + reach];
}
