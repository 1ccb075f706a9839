import type { Clock } from '#main/platform/clock';

const PERIOD_MS = 10_000;

/** The largest value of the last 10 to 20 seconds. */
export class RecentPeak {
  #period = 0;
  #present = 0;
  #previous = 0;

  constructor(private readonly clock: Clock) {}

  get value(): number {
    this.#advance();
    return Math.max(this.#present, this.#previous);
  }

  add(value: number): void {
    this.#advance();
    this.#present = Math.max(this.#present, value);
  }

  #advance(): void {
    const period = Math.floor(this.clock.now() / PERIOD_MS);
    if (period === this.#period) return;
    this.#previous = period === this.#period + 1 ? this.#present : 0;
    this.#present = 0;
    this.#period = period;
  }
}
