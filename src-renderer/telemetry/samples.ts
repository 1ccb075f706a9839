export interface TimeRange {
  from: number;
  to: number;
}

/** The latest rows of a table of channels over time, in memory of a fixed size. A missing value is NaN. */
export class Samples {
  length = 0;
  readonly #times: Float64Array;
  readonly #columns = new Map<string, Float64Array>();
  #start = 0;

  /** Rows that are more than `gapMs` apart get an empty one between them. */
  constructor(
    readonly capacity: number,
    private readonly gapMs: number,
  ) {
    this.#times = new Float64Array(capacity);
  }

  /** Empty at 0 until there is a row. */
  get range(): TimeRange {
    return this.length === 0 ? { from: 0, to: 0 } : { from: this.timeAt(0), to: this.timeAt(this.length - 1) };
  }

  /** Where a row lies in every column. */
  slotOf(row: number): number {
    return (this.#start + row) % this.capacity;
  }

  timeAt(row: number): number {
    return this.#times[this.slotOf(row)] ?? NaN;
  }

  column(name: string): Float64Array | undefined {
    return this.#columns.get(name);
  }

  valueAt(name: string, row: number): number | undefined {
    const value = row >= 0 && row < this.length ? this.column(name)?.[this.slotOf(row)] : undefined;
    return Number.isNaN(value) ? undefined : value;
  }

  /** The first row at or after a time, or the length if there is none. */
  rowFrom(at: number): number {
    let [low, high] = [0, this.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (this.timeAt(middle) < at) low = middle + 1;
      else high = middle;
    }
    return low;
  }

  /** The row that was last read at a time. In a gap it is -1, which has no values. */
  rowWhen(at: number): number {
    const after = this.rowFrom(at);
    const row = after < this.length && this.timeAt(after) === at ? after : after - 1;
    return at - this.timeAt(row) > this.gapMs ? -1 : row;
  }

  valueWhen(name: string, at: number): number | undefined {
    return this.valueAt(name, this.rowWhen(at));
  }

  /** If the clock has been set back, the rows that now lie in the future go. */
  push(at: number, values: Record<string, number>): void {
    if (at <= this.range.to) this.length = this.rowFrom(at);
    if (this.length > 0 && at - this.range.to > this.gapMs) this.#append(this.range.to + this.gapMs, {});
    this.#append(at, values);
  }

  clear(): void {
    this.length = 0;
    this.#columns.clear();
  }

  #append(at: number, values: Record<string, number>): void {
    const slot = this.slotOf(this.length);
    if (this.length < this.capacity) this.length++;
    else this.#start = this.slotOf(1);
    this.#times[slot] = at;
    for (const name of Object.keys(values)) {
      if (!this.#columns.has(name)) this.#columns.set(name, new Float64Array(this.capacity).fill(NaN));
    }
    for (const [name, column] of this.#columns) column[slot] = values[name] ?? NaN;
  }
}
