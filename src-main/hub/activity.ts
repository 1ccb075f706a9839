import type { ActivityEntry } from '#shared/live-state';
import type { Clock } from '#main/platform/clock';

const ENTRIES_KEPT = 30;
const LONGEST_DETAIL = 200;

/** The latest calls and stops, newest first. */
export class Activity {
  readonly entries: ActivityEntry[] = [];
  #count = 0;

  constructor(private readonly clock: Clock) {}

  /** Returns the function that records the outcome. */
  begin(caller: string, action: string, args?: unknown): (outcome: string) => void {
    const detail = (JSON.stringify(args) ?? '').slice(0, LONGEST_DETAIL);
    const entry: ActivityEntry = {
      id: ++this.#count,
      startedAt: Date.now(),
      caller,
      action: action.slice(0, LONGEST_DETAIL),
      detail: detail === '{}' ? '' : detail,
      outcome: 'running',
    };
    if (this.entries.unshift(entry) > ENTRIES_KEPT) this.entries.pop();
    const start = this.clock.now();
    return (outcome) => Object.assign(entry, { outcome, durationMs: Math.round(this.clock.now() - start) });
  }
}
