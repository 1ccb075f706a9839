// What a move asks of the brick next. Every request is a run-timed, the one command that the kernel ends by itself.
import { clamp } from '#shared/numbers';
import { progressOf } from '#main/robot/wheels';

/** The longest that a motor runs without hearing from the hub. */
export const RUN_MS = { timed: 5000, move: 1000, search: 1000, run: 600 };
/** A motor that has been stopped may roll a little, and is not sent hunting back and forth for that. */
export const CLOSE_ENOUGH_DEGREES = { running: 2, stopped: 4 };
/** Near its target a motor slows to this many °/s for each degree that is left, so that a late reply matters little. */
const APPROACH_GAIN = 5;
const CREEP_SPEED = 50;
/** Makes up for the time that a motor takes to get going. */
const SLACK_MS = 40;
const CAUTIOUS_SHARE = 0.75;

/** °/s, and for how long. A speed of 0 is a stop. */
export interface Run {
  speed: number;
  ms: number;
}

export function isCloseEnough(degreesLeft: number, wasStopped: boolean): boolean {
  return Math.abs(degreesLeft) <= CLOSE_ENOUGH_DEGREES[wasStopped ? 'stopped' : 'running'];
}

/** With `isCautious`, a run that nothing follows ends short of the target. */
export function approach(degreesLeft: number, topSpeed: number, isCautious = false): Run {
  const distance = Math.abs(degreesLeft);
  const speed = Math.ceil(Math.min(topSpeed, Math.max(CREEP_SPEED, distance * APPROACH_GAIN)));
  return {
    speed: Math.sign(degreesLeft) * speed,
    ms: clamp(
      (1000 * distance * (isCautious && speed > CREEP_SPEED ? CAUTIOUS_SHARE : 1)) / speed +
        (isCautious ? 0 : SLACK_MS),
      0,
      RUN_MS.move,
    ),
  };
}

/** A leg that is behind the others gets this many °/s more for each degree, and `learning` more for each second of that. */
const CATCH_UP = { gain: 4, learning: 8, mostLearnt: 0.2, fromSpeed: 100, longestStepMs: 200 };

/** Keeps legs at their shares of a common progress, also if one is always slower than it is told to be. */
export class InStep {
  /** For each leg, as a share of the longest one's speed. */
  #learnt: number[] = [];
  #at: number | undefined;

  /** The speed of each leg, when the longest is to have `speed`. */
  speeds(legs: readonly { share: number; travel: number; maxSpeed: number }[], speed: number, now: number): number[] {
    const { gain, learning, mostLearnt, fromSpeed, longestStepMs } = CATCH_UP;
    const progress = progressOf(legs);
    const behind = legs.map(({ share, travel }) => share * progress - travel);
    const seconds = Math.min(longestStepMs, now - (this.#at ?? now)) / 1000;
    this.#at = now;
    this.#learnt = behind.map((degrees, index) =>
      clamp(
        (this.#learnt[index] ?? 0) + (learning * degrees * seconds) / Math.max(fromSpeed, speed),
        -mostLearnt,
        mostLearnt,
      ),
    );
    const speeds = legs.map(
      ({ share }, index) => (share + (this.#learnt[index] ?? 0)) * speed + gain * (behind[index] ?? 0),
    );
    const excess = Math.max(1, ...legs.map(({ maxSpeed }, index) => Math.abs(speeds[index] ?? 0) / maxSpeed));
    return speeds.map((one) => Math.round(one / excess) + 0);
  }
}
