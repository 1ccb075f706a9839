// Calls, behavior runs and stops, on the chart's time axis.
import type { ActivityEntry } from '#shared/activity';
import { kindOf, type EntryKind } from '../activity/log';
import { activity } from '../activity/store';
import { INKS, type Scheme } from './lanes';
import type { TimeRange } from './samples';

export const MARKER_ROWS: Record<EntryKind, string> = { call: 'Calls', run: 'Behaviors', stop: 'Stops' };
const ROW_OF: Record<EntryKind, number> = { call: 0, run: 1, stop: 2 };
const LEAST_WIDTH = 3;

interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function endOf({ startedAt, durationMs, outcome }: ActivityEntry): number {
  return outcome === 'running' ? Infinity : startedAt + (durationMs ?? 0);
}

/** Stops first, then runs, then the latest calls. */
export function markersWithin({ from, to }: TimeRange): ActivityEntry[] {
  const found = activity.entries.filter((entry) => entry.startedAt <= to && endOf(entry) >= from);
  return found.toReversed().toSorted((a, b) => ROW_OF[kindOf(b)] - ROW_OF[kindOf(a)]);
}

export function drawMarkers(
  context: CanvasRenderingContext2D,
  box: Box,
  { from, to }: TimeRange,
  scheme: Scheme,
): void {
  const rowHeight = box.height / Object.keys(MARKER_ROWS).length;
  const xOf = (at: number): number => box.left + (box.width * (Math.min(to, Math.max(from, at)) - from)) / (to - from);
  const paintedUpTo = { call: 0, run: 0, stop: 0 };
  for (const entry of activity.entries) {
    if (entry.startedAt > to || endOf(entry) < from) continue;
    const kind = kindOf(entry);
    const left = xOf(entry.startedAt);
    const right = xOf(endOf(entry));
    // A script makes thousands of calls on the same pixels.
    if (right < paintedUpTo[kind]) continue;
    const width = Math.max(right - left, LEAST_WIDTH * devicePixelRatio);
    paintedUpTo[kind] = left + width;
    context.fillStyle = INKS[scheme][kind];
    context.fillRect(left, box.top + rowHeight * (ROW_OF[kind] + 0.2), width, rowHeight * 0.6);
  }
}

export function drawStopLines(
  context: CanvasRenderingContext2D,
  box: Box,
  { from, to }: TimeRange,
  scheme: Scheme,
): void {
  context.fillStyle = INKS[scheme].stop;
  for (const at of activity.stopTimes) {
    if (at >= from && at <= to)
      context.fillRect(box.left + (box.width * (at - from)) / (to - from), box.top, devicePixelRatio, box.height);
  }
}
