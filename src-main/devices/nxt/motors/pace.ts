import { clamp } from '#shared/numbers';

export const DEGREES_PER_SECOND_PER_POWER = 9.9;
const FORCE_PER_POWER = 1.5;
/** Across a blocked motor this gives 0.215 N·m, which just moves the heaviest load that every power promises. */
const LEAST_FORCE_VOLTS = 3.5;

/** What a power allows. */
export interface Pace {
  /** Degrees per second. */
  speed: number;
  /** The most PWM for a shaft that does not turn. */
  force: number;
}

export function paceOf(power: number, volts: number): Pace {
  const force = clamp(FORCE_PER_POWER * Math.abs(power), (100 * LEAST_FORCE_VOLTS) / volts, 100);
  return { speed: Math.abs(power) * DEGREES_PER_SECOND_PER_POWER, force: Math.round(force) };
}
