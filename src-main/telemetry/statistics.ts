// Figures of one series, in fixed memory. Each is given its values in the order of their times.
import type { Figures } from '#shared/telemetry/tools';

/** A steady ramp spends its last 2 % within that band too, which is no settling. */
const SETTLING = { shareOfRange: 0.02, leastShareOfTime: 0.1 };

export class Statistics {
  count = 0;
  #figures: Figures | undefined;
  #firstAt = 0;
  #lastAt = 0;
  #area = 0;
  #heldMs = 0;
  #isHeld = false;

  /** A value counts until the next time. NaN begins a gap, which counts for nothing. */
  add(at: number, value: number): void {
    if (this.#isHeld && this.#figures) {
      this.#area += this.#figures.last * (at - this.#lastAt);
      this.#heldMs += at - this.#lastAt;
    }
    this.#isHeld = !Number.isNaN(value);
    if (!this.#isHeld) return;
    if (this.count++ === 0) this.#firstAt = at;
    this.#lastAt = at;
    const figures = (this.#figures ??= {
      first: value,
      last: value,
      min: value,
      min_ms: at,
      max: value,
      max_ms: at,
      mean: value,
    });
    figures.last = value;
    if (value < figures.min) Object.assign(figures, { min: value, min_ms: at });
    if (value > figures.max) Object.assign(figures, { max: value, max_ms: at });
  }

  get figures(): Figures | undefined {
    const figures = this.#figures;
    return figures && { ...figures, mean: this.#heldMs > 0 ? this.#area / this.#heldMs : figures.last };
  }

  get span(): { from: number; to: number } {
    return { from: this.#firstAt, to: this.#lastAt };
  }
}

/** Needs the last value, and so a second pass. */
export class Settling {
  #nearSince: number | undefined;
  readonly #tolerance: number;

  constructor(
    private readonly figures: Figures,
    private readonly span: { from: number; to: number },
    tolerance?: number,
  ) {
    this.#tolerance = tolerance ?? SETTLING.shareOfRange * (figures.max - figures.min);
  }

  add(at: number, value: number): void {
    if (Number.isNaN(value)) return;
    this.#nearSince = Math.abs(value - this.figures.last) <= this.#tolerance ? (this.#nearSince ?? at) : undefined;
  }

  /** `overshoot` is how far it went past its last value, if it settled away from its first. */
  get result(): { settled_ms: number | null; overshoot?: number } {
    const { first, last, min, max } = this.figures;
    const { from, to } = this.span;
    const since = this.#nearSince;
    if (since === undefined || to - since < SETTLING.leastShareOfTime * (to - from)) return { settled_ms: null };
    const isStep = Math.abs(last - first) > this.#tolerance;
    return { settled_ms: since, ...(isStep && { overshoot: last > first ? max - last : last - min }) };
  }
}
