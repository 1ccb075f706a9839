// The only byte code that drives a motor. A run has a length, and also a deadline on the brick's clock, so that one
// which is held up on its way cannot drive for longer after the hub has died.
// The opcodes for a pair of motors are left out: they take a time of 0 for ever, and one motor alone crashes the brick.
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { ifGreater } from './branches';
import { keepBefore } from './limit';
import { action, coast, encode, LAYER, maskOf, MOVE, SUBTRACT, TIME_IN, type Operation } from './operations';
import { assertWithin, SMALLEST } from './parameters';

export const LONGEST_RUN_MS = 240;

const [DEADLINE, MS] = [{ local: 20 }, { local: 24 }];
const TIMED = { atPower: 0xad, atSpeed: 0xaf };
/**
 * Without a ramp down, the firmware moves a run's end by the motor's speed, and so up to 100 ms later if it turns the
 * wrong way. With the shortest one it keeps the time, and takes one more tick.
 */
const RAMP_DOWN = { ms: 1, takesMs: 2 };
/** How often the brick is to look whether a motor is at its `upTo`. */
const LOOK_MS = 30;

export interface MotorRun {
  port: Ev3MotorPort;
  /** The share of the battery's voltage, in percent. With a `speed`, it is where the regulator begins. */
  power: number;
  /** To regulate to, in percent. */
  speed?: number;
  ms: number;
  /** The most that one command may drive of it. */
  sliceMs?: number;
  /** The count that it must not pass. */
  upTo?: number;
  /** `polarity` undoes another program's, which outlives it. `speed` makes the brick forget the one that it measured. */
  resets?: 'polarity' | 'speed';
}

/** For the runs that follow in its command. Like the brick's clock, it counts milliseconds in 32 bits. */
export const endRunsAt = (brickMs: number): Operation =>
  action(encode(MOVE, Math.max(SMALLEST, brickMs | 0), DEADLINE));

/** It ends in the brake. After the deadline it does nothing, and not its reset either, which would restart a motor. */
export function timedRun(run: MotorRun): Operation {
  const { port, power, speed, ms, sliceMs = LONGEST_RUN_MS, upTo, resets } = run;
  assertWithin('A time', ms, 1, LONGEST_RUN_MS);
  const steadyMs = Math.max(1, Math.min(ms, sliceMs) - RAMP_DOWN.takesMs);
  const timed = (opcode: number, percent: number): number[] => {
    // The brick cuts a speed to one byte, so 200 would drive backwards.
    assertWithin('A speed', percent, -100, 100);
    return encode(opcode, LAYER, maskOf([port]), percent, 0, MS, RAMP_DOWN.ms, 1);
  };
  const reset = { polarity: encode(0xa7, LAYER, maskOf([port]), 1), speed: coast(port).code(0) };
  const driving = [
    ...(resets ? reset[resets] : []),
    ...timed(TIMED.atPower, power),
    ...(speed === undefined ? [] : timed(TIMED.atSpeed, speed)),
  ];
  const untilDeadline = [...encode(TIME_IN, RAMP_DOWN.takesMs, MS), ...encode(SUBTRACT, DEADLINE, MS, MS)];
  const atMostItsOwn = ifGreater(MS, steadyMs, encode(MOVE, steadyMs, MS));
  const look = upTo === undefined ? [] : ifGreater(MS, 0, keepBefore(port, upTo, Math.sign(power), MS));
  const rest = { ...run, resets: resets === 'speed' ? undefined : resets };
  return {
    ...action([...untilDeadline, ...atMostItsOwn, ...look, ...ifGreater(MS, 0, driving)], [port]),
    renewalMs: Math.min(sliceMs < ms ? sliceMs / 2 : Infinity, upTo === undefined ? Infinity : LOOK_MS),
    restAfter: (pastMs) => (ms - pastMs >= 1 ? timedRun({ ...rest, ms: Math.floor(ms - pastMs) }) : undefined),
  };
}
