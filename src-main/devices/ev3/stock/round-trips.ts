import { RobotError } from '#shared/errors';

/** Runs would get too little of their 250 ms, and the hub would steer too late. Fewer times in a row are a hiccup. */
const TOO_SLOW = { ms: 216, times: 3 };
/** With each reply, of the longest round trip so far. */
const PEAK_KEPT = 0.9;

/** How long direct commands take to the brick and back. */
export class RoundTrips {
  /** The longest of the last few, roughly. A pause of the link counts as no more than a link that is just fast enough. */
  peakMs = 0;
  #timesTooSlow = 0;

  get problem(): RobotError | undefined {
    if (this.#timesTooSlow < TOO_SLOW.times) return undefined;
    return new RobotError(
      'LINK_TOO_SLOW',
      `A command takes over ${TOO_SLOW.ms} ms to the EV3 and back. That is too slow to drive a brick that has to brake within 250 ms of a lost link. Bring it closer to the computer, or use USB.`,
    );
  }

  note(ms: number): void {
    this.peakMs = Math.max(Math.min(ms, TOO_SLOW.ms), this.peakMs * PEAK_KEPT);
    this.#timesTooSlow = ms > TOO_SLOW.ms ? this.#timesTooSlow + 1 : 0;
  }
}
