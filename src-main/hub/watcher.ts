import type { ActivityEntry } from '#shared/activity';
import { FRAME_MS, type Interest, type LiveFrame, type LiveState, type Sample } from '#shared/live-state';
import { ticks, type Clock } from '#main/platform/clock';
import type { Activity } from './activity';

/** For a window that has stopped reading. The log on disk has the rest. */
const MOST_ENTRIES_HELD = 5000;

export interface Watch {
  /** Is read afresh all the time. */
  readonly interest: Interest;
  readonly signal: AbortSignal;
  /** Gives false if the window cannot take a frame just now. */
  send(frame: LiveFrame): boolean;
}

/** Sends frames until the watch ends. `look` gives nothing until there is something to show. */
export async function sendFrames(
  watch: Watch,
  clock: Clock,
  activity: Activity,
  look: () => { state: LiveState; values: Sample['values'] } | undefined,
): Promise<void> {
  const unsent = new Map<string, ActivityEntry>();
  const collect = (entry: ActivityEntry): void => {
    if (unsent.size < MOST_ENTRIES_HELD || unsent.has(entry.id)) unsent.set(entry.id, entry);
  };
  activity.listeners.add(collect);
  try {
    for await (const _ of ticks(clock, FRAME_MS, Infinity, watch.signal)) {
      const seen = look();
      if (!seen) continue;
      const sample = { at: Date.now(), values: seen.values };
      if (watch.send({ state: seen.state, sample, activity: [...unsent.values()] })) unsent.clear();
    }
  } catch (error) {
    if (!watch.signal.aborted) throw error;
  } finally {
    activity.listeners.delete(collect);
  }
}
