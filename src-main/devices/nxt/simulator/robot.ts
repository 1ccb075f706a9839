import { advancePose } from '#shared/nxt/kinematics';
import type { ColorName } from '#shared/nxt/ports';
import { SIMULATED_ROBOT, type Box, type Point, type Pose, type World } from '#shared/nxt/world';
import { toDegrees, wrapDegrees } from '#shared/numbers';
import { distanceBetween, floorColorAt, nearestPointOf, pointAhead, rayLengthTo, solidsOf } from './geometry';

const { body, wheelDiameter, trackWidth, ultrasonicAhead, floorSensorsAhead } = SIMULATED_ROBOT;
const CM_PER_DEGREE = (Math.PI * wheelDiameter) / 360;
const BUMPER_TRAVEL_CM = 0.3;
const BUMPER_HALF_ANGLE = 70;
const SONAR_RAYS_DEGREES = [-10, 0, 10];
const NO_ECHO = 255;
const REFLECTANCE: Record<ColorName, number> = {
  BLACK: 0.05,
  BLUE: 0.25,
  GREEN: 0.35,
  YELLOW: 0.85,
  RED: 0.8,
  WHITE: 1,
};
/** The light sensor averages over a spot, so that a line has a soft edge to follow. */
const SPOT_CM = [-0.6, -0.3, 0, 0.3, 0.6];

/** A round two-wheeled robot in a flat world. Against a solid it stays where it is, and its wheels slip. */
export class Robot {
  pose: Pose;
  collisions = 0;
  isBlocked = false;
  /** A collision counts again only after the robot has backed off. */
  #wasClear = true;
  readonly #solids: Box[];

  constructor(readonly world: World) {
    this.pose = world.start;
    this.#solids = solidsOf(world);
  }

  reset(): void {
    this.pose = this.world.start;
    this.collisions = 0;
    this.#wasClear = true;
    this.isBlocked = false;
  }

  roll(leftDegrees: number, rightDegrees: number): void {
    if (leftDegrees === 0 && rightDegrees === 0) return;
    const next = advancePose(this.pose, leftDegrees * CM_PER_DEGREE, rightDegrees * CM_PER_DEGREE, trackWidth);
    const wouldCollide = this.#contacts(next, 0).length > 0;
    if (wouldCollide && this.#wasClear) this.collisions++;
    this.#wasClear = !wouldCollide && (this.#wasClear || this.#contacts(next, BUMPER_TRAVEL_CM).length === 0);
    this.isBlocked = wouldCollide;
    if (!wouldCollide) this.pose = next;
  }

  get isBumperPressed(): boolean {
    const centre = pointAhead(this.pose, body.ahead);
    return this.#contacts(this.pose, BUMPER_TRAVEL_CM).some(({ x, y }) => {
      const bearing = toDegrees(Math.atan2(y - centre.y, x - centre.x));
      return Math.abs(wrapDegrees(bearing - this.pose.heading)) <= BUMPER_HALF_ANGLE;
    });
  }

  get distanceAhead(): number {
    const origin = pointAhead(this.pose, ultrasonicAhead);
    const lengths = SONAR_RAYS_DEGREES.flatMap((offset) =>
      this.#solids.map((solid) => rayLengthTo(solid, { ...origin, heading: this.pose.heading + offset })),
    );
    return Math.round(Math.min(NO_ECHO, ...lengths));
  }

  get floorColor(): ColorName {
    return floorColorAt(this.world, pointAhead(this.pose, floorSensorsAhead));
  }

  /** From 0 to 1. */
  get floorReflectance(): number {
    const { x, y } = pointAhead(this.pose, floorSensorsAhead);
    const spot = SPOT_CM.flatMap((dx) => SPOT_CM.map((dy) => floorColorAt(this.world, { x: x + dx, y: y + dy })));
    return spot.reduce((sum, color) => sum + REFLECTANCE[color], 0) / spot.length;
  }

  #contacts(pose: Pose, marginCm: number): Point[] {
    const centre = pointAhead(pose, body.ahead);
    return this.#solids
      .map((solid) => nearestPointOf(solid, centre))
      .filter((point) => distanceBetween(point, centre) < body.radius + marginCm);
  }
}
