export interface EncoderSample {
  /** The likeliest time at which the brick took it. */
  at: number;
  /** How far off that may be. */
  doubtMs: number;
  /** The block count, which zeroing a position leaves alone. */
  position: number;
}

const SPEED_WINDOW_MS = 30;
/** Samples further apart say nothing about the present speed. */
const STALE_MS = 600;

/** The recent encoder readings of one motor. */
export class EncoderTrack {
  latest: EncoderSample = { at: -Infinity, doubtMs: 0, position: 0 };
  #stillSince = -Infinity;
  #recent: EncoderSample[] = [];

  add(sample: EncoderSample): void {
    const isStale = sample.at - this.latest.at > STALE_MS;
    if (isStale) this.#recent = [];
    if (isStale || sample.position !== this.latest.position) this.#stillSince = sample.at;
    this.latest = sample;
    this.#recent.push(sample);
    while (sample.at - (this.#recent[1]?.at ?? sample.at) >= SPEED_WINDOW_MS) this.#recent.shift();
  }

  /** After the brick has cleared the count, the step to the latest reading was no movement. */
  forgetEarlier(): void {
    this.#recent = [this.latest];
  }

  /** How long the count has been seen not to change. */
  get stillMs(): number {
    return this.latest.at - this.#stillSince;
  }

  /** In degrees per second. Undefined until the samples span enough time. */
  get speed(): number | undefined {
    const [oldest = this.latest] = this.#recent;
    const spanMs = this.latest.at - oldest.at;
    return spanMs >= SPEED_WINDOW_MS ? ((this.latest.position - oldest.position) / spanMs) * 1000 : undefined;
  }
}
