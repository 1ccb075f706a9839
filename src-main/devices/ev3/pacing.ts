// What a move asks of the brick next. Every request is a run-timed, the one command that the kernel ends by itself.
import { clamp } from '#shared/numbers';

/** The longest that a motor runs without hearing from the hub. */
export const LEASE_MS = { timed: 5000, travel: 1000, jog: 600 };
/** A motor that has been stopped may roll a little, and is not sent hunting back and forth for that. */
const CLOSE_ENOUGH_DEGREES = { running: 2, stopped: 4 };
/** Near its target a motor slows to this many °/s for each degree that is left, so that a late reply matters little. */
const APPROACH_GAIN = 5;
const CREEP_SPEED = 50;
/** Makes up for the time that a motor takes to get going. */
const SLACK_MS = 40;

/** °/s, and for how long. A speed of 0 is a stop. */
export interface Run {
  speed: number;
  ms: number;
}

export function isCloseEnough(degreesLeft: number, wasStopped: boolean): boolean {
  return Math.abs(degreesLeft) <= CLOSE_ENOUGH_DEGREES[wasStopped ? 'stopped' : 'running'];
}

export function approach(degreesLeft: number, topSpeed: number): Run {
  const distance = Math.abs(degreesLeft);
  const speed = Math.round(Math.min(topSpeed, Math.max(CREEP_SPEED, distance * APPROACH_GAIN)));
  return { speed: Math.sign(degreesLeft) * speed, ms: clamp((1000 * distance) / speed + SLACK_MS, 0, LEASE_MS.travel) };
}
