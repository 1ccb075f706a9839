// The simulator's world, in centimetres and degrees. x points east, y north, and headings turn anticlockwise from east.
import type { ColorName, SensorAssignment } from './ports';

export interface Point {
  x: number;
  y: number;
}

export interface Pose extends Point {
  heading: number;
}

/** (x, y) is the south-west corner. */
export interface Box extends Point {
  width: number;
  height: number;
}

export type Marking = { color: ColorName } & (
  ({ shape: 'patch' } & Box) | ({ shape: 'ring'; radius: number; lineWidth: number } & Point)
);

export interface World {
  /** Walls stand along its edges. */
  floor: Box;
  obstacles: Box[];
  /** On a white floor. Later ones cover earlier ones. */
  markings: Marking[];
  start: Pose;
}

/** The simulated robot. Its pose is that of the middle of its axle, and `ahead` is measured from there. */
export const SIMULATED_ROBOT = {
  wheelDiameter: 5.6,
  trackWidth: 12,
  body: { ahead: 3, radius: 9 },
  ultrasonicAhead: 8,
  floorSensorsAhead: 7,
} as const;

export const SIMULATED_SENSORS: SensorAssignment[] = [
  { port: 1, type: 'touch' },
  { port: 2, type: 'light' },
  { port: 3, type: 'color' },
  { port: 4, type: 'ultrasonic' },
];
