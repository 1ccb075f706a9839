// How long one motor has had power, on the brick's clock. A link that pauses leaves it standing, and that is no stall.
import type { DrivenTime } from '../session';
import { LONGEST_STEP_MS } from './throttle';

/** One command, as the brick saw it. */
export interface Arrival {
  brickMs: number;
  /** Until its deadline. */
  msLeft: number;
}

export class DrivenClock {
  time: DrivenTime = { ms: 0, pushedMs: 0 };
  /** Whether it was driven all the way between its last two commands. */
  isUnbroken = false;
  #last: (Arrival & { runMs: number }) | undefined;

  /** `wasRunning` and `wasGentle` are about the time before the command, and `runMs` is the run that it brought. */
  note(arrival: Arrival, wasRunning: boolean, wasGentle: boolean, runMs: number): void {
    const last = this.#last ?? { ...arrival, runMs: 0 };
    this.#last = { ...arrival, runMs };
    this.isUnbroken = wasRunning;
    const sinceMs = Math.max(0, (arrival.brickMs - last.brickMs) | 0);
    const likelyMs = wasRunning ? sinceMs : last.msLeft > 0 ? Math.min(sinceMs, last.runMs) : 0;
    const certainMs = wasRunning ? sinceMs : Math.min(likelyMs, Math.max(0, last.msLeft));
    this.time = {
      ms: this.time.ms + likelyMs,
      pushedMs: this.time.pushedMs + (wasGentle ? Math.min(certainMs, LONGEST_STEP_MS) : certainMs),
    };
  }

  /** After a stop, which ends the last run early. */
  pause(): void {
    this.#last = undefined;
  }
}
