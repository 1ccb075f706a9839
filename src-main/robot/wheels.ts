import { toDegrees, toRadians } from '#shared/numbers';
import type { RobotProfile } from '#shared/robot/profile';

export type Sides = [left: number, right: number];

export interface DriveWheel {
  port: string;
  /** Negative for a reversed motor. */
  degreesPerCm: number;
}

/** The left and the right wheel. */
export function wheelsOf(profile: RobotProfile): [DriveWheel, DriveWheel] {
  const degreesPerCm = (360 * profile.gear_ratio) / ((Math.PI * profile.wheel_diameter_mm) / 10);
  return [
    { port: profile.left_port, degreesPerCm: profile.left_reversed ? -degreesPerCm : degreesPerCm },
    { port: profile.right_port, degreesPerCm: profile.right_reversed ? -degreesPerCm : degreesPerCm },
  ];
}

export const wheelPorts = ({ left_port, right_port }: RobotProfile): string[] => [left_port, right_port];

/** How far each wheel rolls, in cm, while the middle of the axle goes `cm` and the robot turns `degrees` to the left. */
export function sidesOf({ track_width_mm }: RobotProfile, cm: number, degrees: number): Sides {
  const difference = (toRadians(degrees) * track_width_mm) / 20;
  return [cm - difference, cm + difference];
}

/** The reverse of `sidesOf`. */
export function pathOf({ track_width_mm }: RobotProfile, [left, right]: Sides): { cm: number; degrees: number } {
  return { cm: (left + right) / 2, degrees: toDegrees(((right - left) * 10) / track_width_mm) };
}

/** The common progress that fits the travel of legs in step best. */
export function progressOf(legs: readonly { share: number; travel: number }[]): number {
  const sum = (term: (leg: (typeof legs)[number]) => number): number =>
    legs.reduce((total, leg) => total + term(leg), 0);
  return sum(({ share, travel }) => share * travel) / sum(({ share }) => share ** 2);
}

/** A leg that hardly moves does not set the pace. */
export const LEAST_PACING_SHARE = 0.1;

/** The speed of the longest leg at which none is faster than it may be. */
export function commonSpeed(legs: readonly { share: number; speed: number }[]): number {
  return Math.min(...legs.filter(({ share }) => share !== 0).map(({ share, speed }) => Math.abs(speed / share)));
}
