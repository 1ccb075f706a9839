// What every command reads along the way: the motors, the buttons, the warnings and the program.
import { EV3_MOTOR_PORTS, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import type { Motor } from '../session';
import type { Epochs } from './epochs';
import { unlessProgram } from './protocol/branches';
import * as op from './protocol/operations';
import { MOTOR_TYPES } from './protocol/parts';
import type { StopButton } from './stop-button';
import type { Warnings } from './warnings';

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
  op.warnings,
]);

/** What all links to one brick must agree on. */
export interface Shared {
  epochs: Epochs;
  button: StopButton;
  warnings: Warnings;
}

export class Watch {
  motors: Motor[] = [];
  /** When the command left that read them. */
  readAt = 0;
  /** Or the brick's editor is open, which can start one at any moment. */
  isProgramRunning = false;

  constructor(
    readonly shared: Shared,
    private readonly onStopButton: () => void,
  ) {}

  operation(now: number): op.Operation {
    const both = op.together([op.together(this.shared.epochs.values.map(op.leave)), READINGS]);
    return { ...both, read: (results) => this.#note(both.read(results)[1], now) };
  }

  #note(readings: ReturnType<typeof READINGS.read>, at: number): void {
    const [counts, parts, speeds, busy, isRunning, isEditorOpen, isPressed, wasReleased, warningBits] = readings;
    const { epochs, button, warnings } = this.shared;
    this.readAt = at;
    const types = parts.map(({ type }) => type);
    epochs.note(types, isRunning);
    this.isProgramRunning = isRunning || isEditorOpen;
    this.motors = EV3_MOTOR_PORTS.flatMap((port, index) => {
      const kind = MOTOR_TYPES[types[index] ?? 0];
      if (!kind) return [];
      const speedStep = kind.maxSpeed / 100;
      return {
        ...kind,
        id: `${port}-${epochs.values[index]}`,
        port,
        address: `ev3-ports:out${port}`,
        speedStep,
        position: counts[index] ?? 0,
        speed: Math.round((speeds[index] ?? 0) * speedStep),
        flags: busy[index] ? ['running'] : [],
      };
    });
    warnings.note(warningBits, wasReleased);
    if (button.note({ isPressed, wasReleased }, at)) this.onStopButton();
  }
}
