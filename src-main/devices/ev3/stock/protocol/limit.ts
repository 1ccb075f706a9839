// The hub hears of a motor a round trip late. So the brick itself looks how far a joint is from where it has to stop.
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { ifAtMost, ifGreater } from './branches';
import { brake, countInto, encode, MOVE, SCRATCH, speedInto, SUBTRACT } from './operations';
import type { Parameter } from './parameters';

const [MULTIPLY, DIVIDE, WIDEN] = [0x1a, 0x1e, 0x32];
/** For half a degree at 1 %, of the faster motor. */
const MS_PER_HALF_DEGREE = 30;
/** A motor that is no faster can wait for the next look. */
const CREEP_PERCENT = 10;

/**
 * Braking takes half a degree for each percent of speed. It shortens the time in `ms` to what the rest of the way takes.
 * With no rest, it brakes and makes that time 0. `way` is 1 or -1.
 */
export function keepBefore(port: Ev3MotorPort, count: number, way: number, ms: Parameter): number[] {
  const [percent, rest] = SCRATCH;
  const inHalfDegrees = [
    ...speedInto(port, percent),
    ...encode(WIDEN, percent, percent),
    ...encode(MULTIPLY, percent, way, percent),
    ...countInto(port, rest),
    ...encode(SUBTRACT, count, rest, rest),
    ...encode(MULTIPLY, rest, 2 * way, rest),
    ...encode(SUBTRACT, rest, percent, rest),
  ];
  const shortening = [
    ...encode(MULTIPLY, rest, MS_PER_HALF_DEGREE, rest),
    ...encode(DIVIDE, rest, percent, rest),
    ...ifGreater(ms, rest, encode(MOVE, rest, ms)),
  ];
  return [
    ...inHalfDegrees,
    ...ifGreater(percent, CREEP_PERCENT, shortening),
    ...ifAtMost(rest, 0, [...brake([port]).code(0), ...encode(MOVE, 0, ms)]),
  ];
}
