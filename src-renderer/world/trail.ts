import { create } from 'zustand';
import type { Point } from '#shared/robot/world';
import { onFrame } from '../live/store';

const STEP_CM = 1;
const MOST_POINTS = 1500;

export const useTrail = create<{ points: Point[] }>(() => ({ points: [] }));

/** It begins anew wherever the robot is put down. */
export function keepTrail(): void {
  let origin = '';
  onFrame(({ state: { nxt } }) => {
    if (!nxt.scene) return;
    const { pose, placements } = nxt.scene;
    const here = `${nxt.connection} ${placements}`;
    const points = here === origin ? useTrail.getState().points : [];
    origin = here;
    const last = points.at(-1);
    if (last && Math.hypot(pose.x - last.x, pose.y - last.y) < STEP_CM) return;
    useTrail.setState({ points: [...points.slice(1 - MOST_POINTS), { x: pose.x, y: pose.y }] });
  });
}
