// How long one motor has had power, on the brick's clock. A link that pauses leaves it standing, and that is no stall.
import type { DrivenTime, Motor } from '../session';
import { LONGEST_RUN_MS } from './protocol/runs';
import { LONGEST_STEP_MS } from './throttle';

/** One command, as the brick saw it. */
export interface Arrival {
  brickMs: number;
  /** Until its deadline. */
  msLeft: number;
}

/** How much longer a motor may stand because a slow link pushes it only gently, or in short runs. */
const MOST_GRACE_MS = 700;

export class DrivenClock {
  time: DrivenTime = { ms: 0, pushedMs: 0 };
  /** Whether it was driven all the way between its last two commands. */
  isUnbroken = false;
  #last: (Arrival & { runMs: number; position: number }) | undefined;
  #graceLeftMs = MOST_GRACE_MS;

  /** The motor and `wasGentle` are as the command found them, and `runMs` is the run that it brought. */
  note(arrival: Arrival, { flags, position }: Motor, wasGentle: boolean, runMs: number): void {
    const wasRunning = flags.includes('running');
    if (this.#last?.position !== position) this.#graceLeftMs = MOST_GRACE_MS;
    const last = this.#last ?? { ...arrival, runMs: 0 };
    this.#last = { ...arrival, runMs, position };
    this.isUnbroken = wasRunning;
    const sinceMs = Math.max(0, (arrival.brickMs - last.brickMs) | 0);
    const likelyMs = wasRunning ? sinceMs : last.msLeft > 0 ? Math.min(sinceMs, last.runMs) : 0;
    const certainMs = wasRunning ? sinceMs : Math.min(likelyMs, Math.max(0, last.msLeft));
    const unpausedMs = likelyMs > 0 && sinceMs <= LONGEST_RUN_MS ? sinceMs : certainMs;
    const forcefulMs = wasGentle ? Math.min(certainMs, LONGEST_STEP_MS) : certainMs;
    const graceMs = Math.min(this.#graceLeftMs, unpausedMs - forcefulMs);
    this.#graceLeftMs -= graceMs;
    this.time = { ms: this.time.ms + likelyMs, pushedMs: this.time.pushedMs + unpausedMs - graceMs };
  }

  /** After a stop, which ends the last run early. */
  pause(): void {
    this.#last = undefined;
  }
}
