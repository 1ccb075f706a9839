// Rows for a result: within its limits, and counted past them, so that clipping is never silent.
import type { Sample, Summary } from '#shared/devices/networktables/tools/fields';
import type { EnabledTimeline } from '../values/robot-state';
import { Budget } from './budget';
import { Summariser } from './summary';
import type { Row } from './thinner';

export interface Bounds {
  /** For each topic. */
  limit?: number;
  max_rows?: number;
}

export interface Collected<Entry> {
  byTopic: Record<string, Entry>;
  rows: number;
  total_rows: number;
  truncated: boolean;
}

/** Keeps the first rows of each topic, with no holes. */
export class SampleCollector {
  readonly #samples = new Map<string, Sample[]>();
  readonly #closed = new Set<string>();
  readonly #budget = new Budget();
  #rows = 0;
  #total = 0;

  constructor(private readonly bounds: Bounds) {}

  /** Gives whether the row was kept. */
  add({ topic, time, value }: Row): boolean {
    const { limit = Infinity, max_rows = Infinity } = this.bounds;
    this.#total++;
    if (this.#rows >= max_rows || this.#closed.has(topic)) return false;
    const samples = this.#samples.get(topic) ?? [];
    const sample = { time, value };
    if (samples.length >= limit || !this.#budget.take(samples.length === 0 ? { [topic]: [sample] } : sample)) {
      this.#closed.add(topic);
      return false;
    }
    samples.push(sample);
    this.#samples.set(topic, samples);
    this.#rows++;
    return true;
  }

  get result(): Collected<Sample[]> {
    const sorted = [...this.#samples].map(
      ([topic, samples]) => [topic, samples.toSorted((a, b) => a.time - b.time)] as const,
    );
    return {
      byTopic: Object.fromEntries(sorted),
      rows: this.#rows,
      total_rows: this.#total,
      truncated: this.#total > this.#rows,
    };
  }
}

/** Every row counts, whatever the limits. They only decide how many topics are returned. */
export class SummaryCollector {
  readonly #summarisers = new Map<string, Summariser>();

  constructor(
    private readonly bounds: Bounds,
    private readonly timeline: EnabledTimeline,
  ) {}

  add(row: Row): void {
    let summariser = this.#summarisers.get(row.topic);
    if (!summariser) this.#summarisers.set(row.topic, (summariser = new Summariser()));
    summariser.add(row, this.timeline.at(row.time));
  }

  get result(): Collected<Summary> {
    const budget = new Budget();
    const all = [...this.#summarisers].map(([topic, { result }]) => [topic, result] as const);
    const kept = all.slice(0, this.bounds.max_rows).filter((entry) => budget.take(entry));
    const rowsOf = (entries: typeof all): number => entries.reduce((sum, [, { count }]) => sum + count, 0);
    return {
      byTopic: Object.fromEntries(kept),
      rows: rowsOf(kept),
      total_rows: rowsOf(all),
      truncated: kept.length < all.length,
    };
  }
}

export function createCollector(
  format: string,
  bounds: Bounds,
  timeline: EnabledTimeline,
): SampleCollector | SummaryCollector {
  return format === 'summary' ? new SummaryCollector(bounds, timeline) : new SampleCollector(bounds);
}
