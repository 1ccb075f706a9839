// A pose, and the origin that it counts from.
import { randomUUID } from 'node:crypto';
import * as z from 'zod';
import { roundTo } from '#shared/numbers';
import { advancePose } from '#shared/robot/kinematics';
import { robotProfile, type PoseResult, type RobotProfile } from '#shared/robot/profile';
import { wheelsOf } from './wheels';

export const frame = z.object({
  /** A client keeps the id of the frame that it was last told of, and so learns of a new origin, under a new hub too. */
  id: z.string(),
  profile: robotProfile,
  pose: z.object({ x: z.number(), y: z.number(), heading: z.number() }),
  originAt: z.number(),
  /** Whether the origin is where the robot stood when its counters were lost, and not one that somebody chose. */
  wasLost: z.boolean(),
});
export type Frame = z.output<typeof frame>;

export function newFrame(profile: RobotProfile, originAt: number, wasLost = false): Frame {
  return { id: randomUUID(), profile, pose: { x: 0, y: 0, heading: 0 }, originAt, wasLost };
}

/** A pose means nothing under another geometry. */
export const geometryOf = (profile: RobotProfile): string =>
  JSON.stringify([wheelsOf(profile), profile.track_width_mm]);

export function poseIn({ pose: { x, y, heading } }: Frame): PoseResult {
  return { x_cm: roundTo(x, 1), y_cm: roundTo(y, 1), heading_degrees: roundTo(heading, 1) };
}

/** `turned` is by port, in degrees. */
export function advance(moved: Frame, turned: ReadonlyMap<string, number>): void {
  const { profile, pose } = moved;
  const [left = 0, right = 0] = wheelsOf(profile).map(
    ({ port, degreesPerCm }) => (turned.get(port) ?? 0) / degreesPerCm,
  );
  moved.pose = advancePose(pose, left, right, profile.track_width_mm / 10);
}

/** A robot that stood at its origin is taken to be there still. */
export function afterLoss(lost: Frame, now: number): Frame {
  return Object.values(poseIn(lost)).some((value) => value !== 0) ? newFrame(lost.profile, now, true) : lost;
}
