import { toDegrees, toRadians, wrapDegrees } from '../numbers';
import type { Pose } from './world';

/** Where a two-wheeled robot is after its wheels have rolled these distances along one arc. */
export function advancePose(pose: Pose, leftCm: number, rightCm: number, trackWidthCm: number): Pose {
  const halfTurn = (rightCm - leftCm) / trackWidthCm / 2;
  const chord = ((leftCm + rightCm) / 2) * (halfTurn === 0 ? 1 : Math.sin(halfTurn) / halfTurn);
  const direction = toRadians(pose.heading) + halfTurn;
  return {
    x: pose.x + chord * Math.cos(direction),
    y: pose.y + chord * Math.sin(direction),
    heading: wrapDegrees(pose.heading + toDegrees(2 * halfTurn)),
  };
}
