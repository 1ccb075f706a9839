// What every command reads along the way: the motors, the buttons and the program.
import { randomInt } from 'node:crypto';
import { EV3_MOTOR_PORTS, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import type { Motor } from '../session';
import * as op from './protocol/operations';
import { MOTOR_TYPES } from './protocol/parts';

/** Epochs begin in this range, which tells them from what other programs leave behind. */
const EPOCHS = { least: 0x5a00_0000, most: 0x5aff_0000 };
/** A motor at rest can settle by this much. */
const UNMOVED_DEGREES = 3;

const isOurs = (epoch: number): boolean => epoch >= EPOCHS.least && epoch < EPOCHS.most;

const forEachMotor = <Result>(read: (port: Ev3MotorPort) => op.Operation<Result>): op.Operation<Result[]> =>
  op.together(EV3_MOTOR_PORTS.map(read));

/** The epochs and the counts of the last command of ours, if no other has come since. It must be first in its command. */
export const LEFT_BEHIND = op.together([forEachMotor(() => op.leftOver), forEachMotor(() => op.leftOver)]);
export const COUNTS = forEachMotor(op.count);
const READINGS = op.together([
  COUNTS,
  forEachMotor(op.detect),
  forEachMotor(op.speed),
  forEachMotor(op.isBusy),
  op.isProgramRunning,
  op.isPressed('any'),
]);

/**
 * A restart, a replug and most programs clear a motor's count, and the firmware does not tell. So each count has an
 * epoch, which is left on the brick with it. The next connection takes it over only if it finds both as they were.
 */
export class Watch {
  motors: Motor[] = [];
  /** When the command left that read them. */
  readAt = 0;
  isProgramRunning = false;
  #isPressed = false;
  #types: number[] | undefined;
  #epochs: number[];

  constructor(
    [epochs, lastCounts]: readonly [number[], number[]],
    counts: number[],
    private readonly onPress: () => void,
  ) {
    this.#epochs = epochs.map((epoch, index) => {
      const isUnmoved = Math.abs((counts[index] ?? NaN) - (lastCounts[index] ?? NaN)) <= UNMOVED_DEGREES;
      return isUnmoved && isOurs(epoch) ? epoch : randomInt(EPOCHS.least, EPOCHS.most);
    });
  }

  operation(now: number): op.Operation {
    const both = op.together([op.together(this.#epochs.map(op.leave)), READINGS]);
    return { ...both, read: (results) => this.#note(both.read(results)[1], now) };
  }

  #note(
    [counts, parts, speeds, busy, isProgramRunning, isPressed]: ReturnType<typeof READINGS.read>,
    at: number,
  ): void {
    this.readAt = at;
    const types = parts.map(({ type }) => type);
    this.#epochs = this.#epochs.map((epoch, index) =>
      isProgramRunning !== this.isProgramRunning || types[index] !== (this.#types ?? types)[index] ? epoch + 1 : epoch,
    );
    this.motors = EV3_MOTOR_PORTS.flatMap((port, index) => {
      const kind = MOTOR_TYPES[types[index] ?? 0];
      if (!kind) return [];
      const speedStep = kind.maxSpeed / 100;
      return {
        ...kind,
        id: `${port}-${this.#epochs[index]}`,
        port,
        address: `ev3-ports:out${port}`,
        speedStep,
        position: counts[index] ?? 0,
        speed: Math.round((speeds[index] ?? 0) * speedStep),
        flags: busy[index] ? ['running'] : [],
      };
    });
    const isNewPress = isPressed && !this.#isPressed;
    [this.#types, this.isProgramRunning, this.#isPressed] = [types, isProgramRunning, isPressed];
    if (isNewPress) this.onPress();
  }
}
