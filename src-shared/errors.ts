import type { Problem } from './behaviors/language';

/** Every error code with its meaning. Codes are public: add to them, never rename one. */
export const ERROR_CODES = {
  INVALID_ARGUMENT: 'An argument or a variable is missing, unknown or out of range.',
  UNKNOWN_TOOL: 'No such tool in the active toolsets.',
  BRICK_NOT_FOUND: 'No brick answers at the connection, or the computer has no USB bus.',
  SEVERAL_BRICKS: '`usb` is ambiguous because more than one brick is plugged in.',
  BRICK_CHANGED: 'Another brick now answers at the connection that this client was using.',
  BRICK_IN_USE: 'Another program has the brick open.',
  ACCESS_DENIED: 'The system, or a rule of the hub, does not allow this.',
  WRONG_DRIVER: 'Windows has no WinUSB driver bound to the brick.',
  FIRMWARE_UPDATE_MODE: 'The brick waits for new firmware and takes no commands.',
  OTHER_FIRMWARE: 'The EV3 runs a firmware that cannot do this.',
  LIBRARY_UNAVAILABLE: 'The native USB, HID or serial library did not load.',
  DISCONNECTED: 'The link broke during the call, so its outcome is unknown.',
  REPLY_LOST: 'A command that is unsafe to repeat got no reply, so its outcome is unknown.',
  LINK_TOO_SLOW: 'The link to an EV3 is too slow to drive it safely.',
  WARNING_SHOWN: 'An EV3 shows a warning, which a person has to close on the brick.',
  BRICK_ERROR: 'The firmware refused a command.',
  PORT_BUSY: 'Another operation has the motor or the sensor port.',
  PROGRAM_RUNNING: 'A program runs on the brick.',
  NO_PROGRAM: 'This needs a program running on the brick.',
  PROGRAM_NOT_STARTED: 'The brick accepted a program but never ran it.',
  STOP_LATCHED: 'The person pressed STOP and has not released it.',
  READ_ONLY: 'The person has made hosts read-only.',
  STOP_UNCONFIRMED: 'A stop could not be confirmed: a motor still turns, or a robot or the hub does not answer.',
  SENSOR_ERROR: 'The sensor is missing, of another type, or not answering.',
  MOTOR_NOT_FOUND: 'No motor is plugged into that port of the EV3.',
  HOST_KEY_CHANGED: "The EV3's SSH host key is not the one that was remembered.",
  NO_REFERENCE: 'A zero, a home or the pose that this depends on was never set, or has been lost.',
  SOFT_LIMIT: 'The target lies past a soft limit of a joint, so nothing moved.',
  FILE_NOT_FOUND: 'No such file on the brick.',
  FILE_EXISTS: 'The file exists and `overwrite` is false.',
  FILE_BUSY: 'A running program or a playing sound has the file open.',
  NO_SPACE: "The brick's flash is full.",
  BOARD_NOT_FOUND: 'No micro:bit is plugged in, or not the one that this client was using.',
  SEVERAL_BOARDS: 'More than one micro:bit is plugged in, and none was chosen.',
  BOARD_IN_USE: 'Another program has the micro:bit open.',
  BOARD_BUSY: 'The micro:bit takes no commands until it has finished something long.',
  BOARD_PROGRAM_NEEDED: 'The micro:bit does not run a program that knows this command.',
  BOARD_ERROR: 'The micro:bit refused a command, or got it garbled.',
  JOB_NOT_FOUND: 'No such log or run.',
  BEHAVIOR_NOT_FOUND: 'No saved behavior has that name.',
  BEHAVIOR_CHANGED: "A behavior's file no longer has the text that the window's editor started from.",
  INVALID_BEHAVIOR: 'A script has problems, each listed with its line and column.',
  BEHAVIOR_RUNNING: 'Another behavior is running on the brick.',
  BEHAVIOR_FAILED: 'A script ended with an error, given with its line and the events so far.',
  WORLD_NOT_FOUND: 'No world has that name.',
  INVALID_WORLD: 'A world has problems, each given with its place.',
  WORLD_CHANGED: 'Somebody else has saved the world since the editor opened it.',
  LIMIT_REACHED: 'Too many jobs or calls at once.',
  NOT_SIMULATED: 'A simulator tool was called on a real brick.',
  CANCELLED: 'The caller cancelled, or went away.',
  HUB_UNAVAILABLE: 'The hub could not be started or reached.',
  STORAGE_ERROR: 'A file in the home folder cannot be read or written.',
  INTERNAL_ERROR: 'A fault in this product.',
} as const;

/** The NX tools have codes of their own. */
export type NxErrorCode = `NX_${string}`;
export type ErrorCode = keyof typeof ERROR_CODES | NxErrorCode;

export interface ErrorData {
  code: ErrorCode;
  message: string;
  /** For INVALID_BEHAVIOR, what the message lists. */
  problems?: Problem[];
  /** For tools whose contract has an error shape of its own. */
  ownShape?: object;
}

/** `message` says what happened and then what to do. */
export class RobotError extends Error {
  constructor(
    readonly code: ErrorCode,
    message: string,
    readonly problems?: Problem[],
    readonly ownShape?: object,
  ) {
    super(message);
  }
}

/** As opposed to a call that a stop, or the end of its client, has cancelled. */
export class CallerCancelled extends RobotError {
  constructor() {
    super('CANCELLED', 'The caller cancelled it.');
  }
}

export function hasCode(error: unknown, ...codes: ErrorCode[]): error is RobotError {
  return error instanceof RobotError && codes.includes(error.code);
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toErrorData(error: unknown): ErrorData {
  if (error instanceof RobotError)
    return { code: error.code, message: error.message, problems: error.problems, ownShape: error.ownShape };
  return { code: 'INTERNAL_ERROR', message: `${messageOf(error)}. Please report this as a bug.` };
}

/** The form in which hosts and the terminal see a failure. */
export function formatError(error: unknown): string {
  const { code, message } = toErrorData(error);
  return `${code}: ${message}`;
}

export function invalidArgument(message: string): RobotError {
  return new RobotError('INVALID_ARGUMENT', message);
}

/** Shows a user's value in a message, cut to a readable length. */
export function quote(value: unknown): string {
  const text = JSON.stringify(value) ?? 'nothing';
  return text.length > 60 ? `${text.slice(0, 57)}...` : text;
}
