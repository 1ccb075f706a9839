import { RobotError, type ErrorCode } from '#shared/errors';
import type { CommandName } from './telegram';

export const Status = {
  ok: 0x00,
  i2cPending: 0x20,
  mailboxEmpty: 0x40,
  noHandle: 0x81,
  noSpace: 0x82,
  noMoreFiles: 0x83,
  pastDeclaredSize: 0x84,
  endOfFile: 0x85,
  notFound: 0x87,
  handleClosed: 0x88,
  noContiguousSpace: 0x89,
  fileInUse: 0x8b,
  noWriteBuffer: 0x8c,
  fileExists: 0x8f,
  noSuchModule: 0x90,
  outsideIoMap: 0x91,
  badName: 0x92,
  radioBusy: 0x94,
  unknownOpcode: 0xbe,
  /** Also a missing file, for direct commands. */
  badValue: 0xc0,
  i2cBusError: 0xdd,
  i2cNotReady: 0xe0,
  noProgram: 0xec,
  badSize: 0xed,
  badMailbox: 0xee,
} as const;

const FULL: [ErrorCode, string] = ['NO_SPACE', 'The brick has no room for the file. Delete another one first.'];

const EXPLANATIONS = new Map<number, [ErrorCode, string]>([
  [Status.noSpace, FULL],
  [Status.noMoreFiles, FULL],
  [Status.noContiguousSpace, FULL],
  [Status.notFound, ['FILE_NOT_FOUND', 'The brick has no such file. List its files to see what it has.']],
  [Status.fileExists, ['FILE_EXISTS', 'The file already exists. Pass overwrite=true to replace it.']],
  [Status.fileInUse, ['FILE_BUSY', 'The file is in use on the brick. Call stop_program or stop_sound first.']],
  [
    Status.noProgram,
    ['NO_PROGRAM', 'Mailboxes exist only while a program runs on the brick. Call start_program first.'],
  ],
]);

/** The firmware answered with a status other than 0. */
export class StatusError extends RobotError {
  constructor(
    command: CommandName,
    readonly status: number,
  ) {
    const name = Object.entries(Status).find(([, value]) => value === status)?.[0] ?? 'unknown';
    const refusal = `The brick refused ${command} with status 0x${status.toString(16)} (${name}). Try again, or restart the brick.`;
    super(...(EXPLANATIONS.get(status) ?? ['BRICK_ERROR', refusal]));
  }
}

export function hasStatus(error: unknown, ...statuses: number[]): error is StatusError {
  return error instanceof StatusError && statuses.includes(error.status);
}

/** A catch handler that turns the named statuses into undefined. */
export function tolerateStatus(...statuses: number[]): (error: unknown) => undefined {
  return (error) => {
    if (!hasStatus(error, ...statuses)) throw error;
    return undefined;
  };
}
