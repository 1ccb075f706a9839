import { BEHAVIOR_RUN, type ActivityEntry } from '#shared/activity';

export type EntryKind = 'call' | 'run' | 'stop';

export function kindOf({ action }: ActivityEntry): EntryKind {
  return action === BEHAVIOR_RUN ? 'run' : action === 'STOP' || action === 'emergency_stop' ? 'stop' : 'call';
}

/** The latest entries. Stops and runs are the last to go, so that a script's flood of calls cannot hide them. */
export class ActivityLog {
  /** Oldest first. */
  entries: ActivityEntry[] = [];
  stopTimes: number[] = [];
  #places = new Map<string, number>();

  constructor(private readonly capacity: number) {}

  /** An entry is never replaced by an earlier state of itself, such as its beginning. */
  add(entries: ActivityEntry[]): void {
    let isInOrder = true;
    for (const entry of entries) {
      const place = this.#places.get(entry.id);
      if (place === undefined) {
        isInOrder &&= entry.startedAt >= (this.entries.at(-1)?.startedAt ?? 0);
        this.#places.set(entry.id, this.entries.push(entry) - 1);
        if (kindOf(entry) === 'stop') this.stopTimes.push(entry.startedAt);
      } else if (entry.outcome !== 'running' && (entry.durationMs ?? 0) >= (this.entries[place]?.durationMs ?? 0))
        this.entries[place] = entry;
    }
    if (!isInOrder) this.#become(this.entries.toSorted((a, b) => a.startedAt - b.startedAt));
    if (this.entries.length > this.capacity) this.#shrink();
  }

  /** What an earlier hub had under way will never end. */
  interruptAllBut(hubId: string): void {
    this.entries = this.entries.map((entry) =>
      entry.outcome === 'running' && !entry.id.startsWith(`${hubId}-`) ? { ...entry, outcome: 'interrupted' } : entry,
    );
  }

  /** By a tenth or more at a time, so that it is rare. */
  #shrink(): void {
    const landmarks = this.entries.filter((entry) => kindOf(entry) !== 'call').slice(-this.capacity * 0.1);
    const kept = new Set([...landmarks, ...this.entries.slice(-this.capacity * 0.8)]);
    this.#become(this.entries.filter((entry) => kept.has(entry)));
  }

  #become(entries: ActivityEntry[]): void {
    this.entries = entries;
    this.#places = new Map(entries.map(({ id }, place) => [id, place]));
    this.stopTimes = entries.filter((entry) => kindOf(entry) === 'stop').map(({ startedAt }) => startedAt);
  }
}
