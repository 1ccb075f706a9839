// What a move asks of the brick next. Every request is a run-timed, the one command that the kernel ends by itself.
import { clamp } from '#shared/numbers';

/** The longest that a motor runs without hearing from the hub. */
export const LEASE_MS = { timed: 5000, travel: 1000, jog: 600 };
export const CLOSE_ENOUGH_DEGREES = 2;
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

export function approach(degreesLeft: number, topSpeed: number): Run {
  const distance = Math.abs(degreesLeft);
  if (distance <= CLOSE_ENOUGH_DEGREES) return { speed: 0, ms: 0 };
  const speed = Math.round(Math.min(topSpeed, Math.max(CREEP_SPEED, distance * APPROACH_GAIN)));
  return { speed: Math.sign(degreesLeft) * speed, ms: clamp((1000 * distance) / speed + SLACK_MS, 0, LEASE_MS.travel) };
}
