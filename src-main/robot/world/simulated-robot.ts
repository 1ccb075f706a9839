import { clamp, toDegrees, wrapDegrees } from '#shared/numbers';
import { advancePose } from '#shared/robot/kinematics';
import type { Scene, ColorName } from '#shared/robot/world';
import { SIMULATED_ROBOT, type Box, type Point, type Pose, type World } from '#shared/robot/world';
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
export class SimulatedRobot {
  pose: Pose;
  collisions = 0;
  isBlocked = false;
  /** A collision counts again only after the robot has backed off. */
  #wasClear = true;
  world: World;
  #solids: Box[];
  #placements = 0;

  constructor(private readonly untouched: World) {
    this.world = untouched;
    this.pose = untouched.start;
    this.#solids = solidsOf(untouched);
  }

  get scene(): Scene {
    const { world, pose } = this;
    const isRearranged = JSON.stringify(world.obstacles) !== JSON.stringify(this.untouched.obstacles);
    return {
      world,
      pose,
      touching: this.isBumperPressed,
      rays: this.#rays(),
      placements: this.#placements,
      isRearranged,
    };
  }

  /** Obstacles stay where the person put them, unless they are in the way. */
  reset(): void {
    if (this.#contacts(this.world.start, 0).length > 0) this.arrange(this.untouched.obstacles);
    this.place(this.world.start);
    this.collisions = 0;
  }

  /** Only onto free floor. */
  place({ x, y, heading }: Pose): void {
    const pose = { x, y, heading: wrapDegrees(heading) };
    const isOnFloor = distanceBetween(nearestPointOf(this.world.floor, pose), pose) === 0;
    if (!isOnFloor || this.#contacts(pose, 0).length > 0) return;
    this.pose = pose;
    this.#placements++;
    this.#wasClear = true;
    this.isBlocked = false;
  }

  /** Within the walls, and not onto the robot. */
  placeObstacle(index: number, { x, y }: Point): void {
    const { floor, obstacles } = this.world;
    const moved = (box: Box): Box => ({
      ...box,
      x: clamp(x, floor.x, floor.x + floor.width - box.width),
      y: clamp(y, floor.y, floor.y + floor.height - box.height),
    });
    this.arrange(obstacles.map((box, at) => (at === index ? moved(box) : box)));
    if (this.#contacts(this.pose, 0).length > 0) this.arrange(obstacles);
  }

  restoreObstacles(): void {
    this.arrange(this.untouched.obstacles);
    if (this.#contacts(this.pose, 0).length > 0) this.place(this.world.start);
  }

  arrange(obstacles: Box[]): void {
    this.world = { ...this.world, obstacles };
    this.#solids = solidsOf(this.world);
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
    return Math.round(Math.min(...this.#rays().map(({ lengthCm }) => lengthCm)));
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

  #rays(): Scene['rays'] {
    const origin = pointAhead(this.pose, ultrasonicAhead);
    return SONAR_RAYS_DEGREES.map((degrees) => {
      const ray = { ...origin, heading: this.pose.heading + degrees };
      return { degrees, lengthCm: Math.min(NO_ECHO, ...this.#solids.map((solid) => rayLengthTo(solid, ray))) };
    });
  }

  #contacts(pose: Pose, marginCm: number): Point[] {
    const centre = pointAhead(pose, body.ahead);
    return this.#solids
      .map((solid) => nearestPointOf(solid, centre))
      .filter((point) => distanceBetween(point, centre) < body.radius + marginCm);
  }
}
