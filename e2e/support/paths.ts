// Paths, judged by the true shaft angles. The tests assert them, and the bench prints them.
import type { ToolInput } from '#shared/catalog';
import { toRadians, wrapDegrees } from '#shared/numbers';
import type { Pose } from '#shared/robot/world';
import type { PeerFactory } from './peer';
import { createRig, ROBOT_LOAD, type Rig } from './rig';

export const UNEQUAL_LOADS = { B: ROBOT_LOAD, C: { inertia: 0.001, friction: 0.07 } };
const CM_PER_DEGREE = (Math.PI * 5.6) / 360;
const TRACK_CM = 12;

/** Adds up small steps of the stock robot's wheels. It shares no code with the product's own reckoning. */
export class TruePath {
  readonly poses: Pose[] = [{ x: 0, y: 0, heading: 0 }];
  #last: [number, number];

  constructor(private readonly degrees: (port: 'B' | 'C') => number) {
    this.#last = [degrees('B'), degrees('C')];
  }

  get pose(): Pose {
    return this.poses.at(-1) as Pose;
  }

  step(): void {
    const now: [number, number] = [this.degrees('B'), this.degrees('C')];
    const [left, right] = [(now[0] - this.#last[0]) * CM_PER_DEGREE, (now[1] - this.#last[1]) * CM_PER_DEGREE];
    const { x, y, heading } = this.pose;
    const turn = (right - left) / TRACK_CM;
    const [cm, direction] = [(left + right) / 2, toRadians(heading) + turn / 2];
    this.poses.push({
      x: x + cm * Math.cos(direction),
      y: y + cm * Math.sin(direction),
      heading: heading + (turn * 180) / Math.PI,
    });
    this.#last = now;
  }

  /** The furthest that it has been from the circle that begins at the origin. A positive radius turns left. */
  strayFromCircle(radiusCm: number): number {
    return this.poses.reduce(
      (most, { x, y }) => Math.max(most, Math.abs(Math.hypot(x, y - radiusCm) - Math.abs(radiusCm))),
      0,
    );
  }
}

type Drive = (rig: Rig, power: number) => Promise<unknown>;
type Arc = Omit<ToolInput<'drive_arc'>, 'power'>;

const inStep =
  (...arcs: Arc[]): Drive =>
  async ({ call }, power) => {
    for (const arc of arcs) await call('drive_arc', { ...arc, power });
  };

/** Each wheel by itself, at the power that should make them end together. */
const wheelByWheel =
  (...arcs: Arc[]): Drive =>
  async ({ call }, power) => {
    for (const { radius_cm, degrees } of arcs) {
      const travel = [-1, 1].map(
        (side) =>
          (radius_cm * toRadians(Math.abs(degrees)) + (side * toRadians(degrees) * TRACK_CM) / 2) / CM_PER_DEGREE,
      );
      const powers = travel.map((own) => (power * own) / Math.max(...travel));
      await call('move_motors_relative', { ports: ['B', 'C'], powers, degrees: travel, timeout_seconds: 60 });
    }
  };

const square: Drive = async ({ call }, power) => {
  for (const [x_cm, y_cm] of [
    [50, 0],
    [50, 50],
    [0, 50],
  ] as const)
    await call('drive_to', { x_cm, y_cm, power });
  await call('drive_to', { x_cm: 0, y_cm: 0, heading_degrees: 0, power });
};

const CIRCLE = { radius_cm: 100 / Math.PI, degrees: 360 };
const EIGHT = [360, -360].map((degrees) => ({ radius_cm: 50 / Math.PI, degrees }));
/** Each is 2 m long. */
export const FIGURES: Record<string, { ours: Drive; baseline?: Drive }> = {
  square: { ours: square },
  circle: { ours: inStep(CIRCLE), baseline: wheelByWheel(CIRCLE) },
  'figure of eight': { ours: inStep(...EIGHT), baseline: wheelByWheel(...EIGHT) },
};

async function drive(createPeer: PeerFactory, way: Drive, power: number): Promise<TruePath> {
  const rig = await createRig(createPeer);
  for (const port of ['B', 'C'] as const) rig.peer.setLoad(port, UNEQUAL_LOADS[port]);
  const path = new TruePath((port) => rig.peer.motor(port).degrees);
  const follow = (): void => {
    path.step();
    rig.clock.after(5, follow);
  };
  follow();
  await way(rig, power);
  await rig.clock.advance(300);
  return path;
}

/** In mm, along half a circle of 20 cm to either side. */
export async function measureArc(createPeer: PeerFactory, power: number, isBaseline = false): Promise<number> {
  const strays: number[] = [];
  for (const side of [1, -1]) {
    const way = (isBaseline ? wheelByWheel : inStep)({ radius_cm: 20, degrees: side * 180 });
    strays.push((await drive(createPeer, way, power)).strayFromCircle(side * 20));
  }
  return 10 * Math.max(...strays);
}

export async function measureClosure(
  createPeer: PeerFactory,
  way: Drive,
  power: number,
): Promise<{ cm: number; degrees: number }> {
  const { x, y, heading } = (await drive(createPeer, way, power)).pose;
  return { cm: Math.hypot(x, y), degrees: Math.abs(wrapDegrees(heading)) };
}
