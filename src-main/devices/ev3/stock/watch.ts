// What every command reads along the way: the motors, the buttons and the program.
import { EV3_MOTOR_PORTS, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import type { Motor } from '../session';
import type { Epochs } from './epochs';
import { unlessProgram } from './protocol/branches';
import * as op from './protocol/operations';
import { MOTOR_TYPES } from './protocol/parts';
import type { Buttons } from './stop-button';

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
  op.isRunningIn(op.USER_SLOT),
  op.isRunningIn(op.EDITOR_SLOT),
  op.isPressed('any'),
  // A program may be waiting for that.
  unlessProgram(op.wasReleased),
]);

export class Watch {
  motors: Motor[] = [];
  /** When the command left that read them. */
  readAt = 0;
  /** Or the brick's editor is open, which can start one at any moment. */
  isProgramRunning = false;

  constructor(
    readonly epochs: Epochs,
    private readonly onButtons: (buttons: Buttons, at: number) => void,
  ) {}

  operation(now: number): op.Operation {
    const both = op.together([op.together(this.epochs.values.map(op.leave)), READINGS]);
    return { ...both, read: (results) => this.#note(both.read(results)[1], now) };
  }

  #note(
    [counts, parts, speeds, busy, isRunning, isEditorOpen, isPressed, wasReleased]: ReturnType<typeof READINGS.read>,
    at: number,
  ): void {
    this.readAt = at;
    const types = parts.map(({ type }) => type);
    this.epochs.note(types, isRunning);
    this.isProgramRunning = isRunning || isEditorOpen;
    this.motors = EV3_MOTOR_PORTS.flatMap((port, index) => {
      const kind = MOTOR_TYPES[types[index] ?? 0];
      if (!kind) return [];
      const speedStep = kind.maxSpeed / 100;
      return {
        ...kind,
        id: `${port}-${this.epochs.values[index]}`,
        port,
        address: `ev3-ports:out${port}`,
        speedStep,
        position: counts[index] ?? 0,
        speed: Math.round((speeds[index] ?? 0) * speedStep),
        flags: busy[index] ? ['running'] : [],
      };
    });
    this.onButtons({ isPressed, wasReleased }, at);
  }
}
