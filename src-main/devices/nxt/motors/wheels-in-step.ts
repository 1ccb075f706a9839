import { LEAST_PACING_SHARE, progressOf } from '#main/robot/wheels';
import type { Pace } from './pace';
import type { Servo } from './servo';

/** The rest is kept for correcting the wheels against each other. */
const CRUISE_PWM = 94;

export interface Wheel {
  servo: Servo;
  /** Its position at the start. */
  origin: number;
  /** Its travel for each degree of common progress, from -1 to 1. */
  share: number;
  pace: () => Pace;
}

/**
 * Drives prepared servos at the common speed `wanted`, or at what the weakest can do, while pulling each back to its
 * share of the common progress.
 */
export function driveInStep(wheels: readonly Wheel[], wanted: number): void {
  const travelOf = ({ servo, origin }: Wheel): number => servo.ahead.position - origin;
  const progress = progressOf(wheels.map((wheel) => ({ share: wheel.share, travel: travelOf(wheel) })));
  const possible = wheels
    .filter(({ share }) => wheels.length > 1 && Math.abs(share) >= LEAST_PACING_SHARE)
    .map(({ servo, share }) => Math.max(0, servo.speedUnder(CRUISE_PWM * Math.sign(share)) / share));
  const speed = Math.min(wanted, ...possible);
  for (const wheel of wheels) {
    const behind = wheel.share * progress - travelOf(wheel);
    wheel.servo.driveAt(wheel.share * speed + behind / wheel.servo.approachTime, wheel.pace());
  }
}
