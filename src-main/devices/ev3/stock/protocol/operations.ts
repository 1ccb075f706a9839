// The byte code of our commands, apart from the runs. None of it waits on the brick.
import { EV3_MOTOR_PORTS, STOCK_LIGHTS, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import { assertWithin, encodeParameter, textIn, type Parameter } from './parameters';

export const MOST_VALUES = 8;
export const BUTTONS = ['up', 'center', 'down', 'right', 'left', 'back'] as const;
/** In the normal font, below the brick's own top line. */
export const SCREEN = { columns: 22, rows: 11, top: 14, rowHeight: 10 };

export const LAYER = 0;
/** Opcodes on numbers of 32 bits. `TIME_IN` adds its first parameter to the milliseconds of the brick's clock. */
export const [SUBTRACT, MOVE, TIME_IN] = [0x16, 0x3a, 0x85];
export const USER_SLOT = 1;
/** Of the brick's own editor, Brick Program. While that is open, the brick starts no program for us. */
export const EDITOR_SLOT = 4;
/** What a program's file begins with. */
export const SIGNATURE = 'LEGO';
export const STOPPED = 0x40;
const KEEP = { type: 0, mode: -1 };
const SI_UNITS = 0x13;
const FIRST_MOTOR_DEVICE = 16;
const BLUETOOTH = 2;
const ANY_BUTTON = 7;
/** The locals, for results that are not wanted back. */
export const SCRATCH = [{ local: 0 }, { local: 4 }] as const;
/** Those, a status, two numbers for the release timer and two for the runs. */
export const LOCAL_BYTES = 28;

export interface Operation<Result = void> {
  /** Of its results. A multiple of 4, since the brick refuses a number that is not aligned. */
  readonly bytes: number;
  /** `at` is where its results are to begin. */
  code(at: number): number[];
  read(results: Buffer): Result;
  /** The motors that it starts or lets go. A stop of one of them calls it off. */
  readonly drives?: readonly Ev3MotorPort[];
  /** What is left of a run this long after its start. */
  restAfter?(ms: number): Operation | undefined;
  /** How soon that rest has to follow, whatever the deadline. */
  readonly renewalMs?: number;
}

export const encode = (opcode: number, ...parameters: Parameter[]): number[] => [
  opcode,
  ...parameters.flatMap(encodeParameter),
];
const indexOf = (port: Ev3MotorPort): number => EV3_MOTOR_PORTS.indexOf(port);
export const maskOf = (ports: readonly Ev3MotorPort[]): number =>
  ports.reduce((mask, port) => mask | (1 << indexOf(port)), 0);

export function action(code: number[], drives?: readonly Ev3MotorPort[]): Operation {
  return { bytes: 0, code: () => code, read() {}, drives };
}

/** For an opcode whose last parameter is its one result. */
function query<Result>(
  bytes: number,
  read: (results: Buffer) => Result,
  ...start: [number, ...Parameter[]]
): Operation<Result> {
  return { bytes, code: (at) => encode(...start, { global: at }), read };
}

const asByte = (results: Buffer): number => results.readUInt8(0);
const asFlag = (results: Buffer): boolean => results.readUInt8(0) !== 0;
const asInteger = (results: Buffer): number => results.readInt32LE(0);
const asFloat = (results: Buffer): number => results.readFloatLE(0);

/** One after the other, in one command. */
export function together<const Results extends readonly unknown[]>(operations: {
  readonly [Index in keyof Results]: Operation<Results[Index]>;
}): Operation<Results> {
  let bytes = 0;
  const placed = operations.map((operation) => ({ operation, start: (bytes += operation.bytes) - operation.bytes }));
  return {
    bytes,
    code: (at) => placed.flatMap(({ operation, start }) => operation.code(at + start)),
    read: (results) =>
      placed.map(({ operation, start }) =>
        operation.read(results.subarray(start, start + operation.bytes)),
      ) as unknown as Results,
  };
}

/** It holds the position under power, until `coast`. */
export const brake = (ports: readonly Ev3MotorPort[]): Operation => action(encode(0xa3, LAYER, maskOf(ports), 1));
export const coast = (port: Ev3MotorPort): Operation => action(encode(0xa3, LAYER, maskOf([port]), 0), [port]);

export const countInto = (port: Ev3MotorPort, result: Parameter): number[] =>
  encode(0xb3, LAYER, indexOf(port), result);
export const count = (port: Ev3MotorPort): Operation<number> => ({
  bytes: 4,
  code: (at) => countInto(port, { global: at }),
  read: asInteger,
});
export const isBusy = (port: Ev3MotorPort): Operation<boolean> => query(4, asFlag, 0xa9, LAYER, maskOf([port]));
/** In percent, as one byte. */
export const speedInto = (port: Ev3MotorPort, result: Parameter): number[] =>
  encode(0xa8, LAYER, indexOf(port), result, SCRATCH[1]);
export const speed = (port: Ev3MotorPort): Operation<number> => ({
  bytes: 4,
  code: (at) => speedInto(port, { global: at }),
  read: (results) => results.readInt8(0),
});

function deviceAt(port: Ev3MotorPort | number): number {
  if (typeof port === 'string') return FIRST_MOTOR_DEVICE + indexOf(port);
  assertWithin('A sensor port', port, 1, 4);
  return port - 1;
}

export const detect = (port: Ev3MotorPort | number): Operation<{ type: number; mode: number }> => ({
  bytes: 4,
  code: (at) => encode(0x99, 0x05, LAYER, deviceAt(port), { global: at }, { global: at + 1 }),
  read: (results) => ({ type: results.readUInt8(0), mode: results.readUInt8(1) }),
});

/** In the mode's own units. Those that it lacks are NaN, and so are all just after a change of mode. */
export function values(port: number, mode: number = KEEP.mode): Operation<number[]> {
  assertWithin('A mode', mode, KEEP.mode, 7);
  const offsets = Array.from({ length: MOST_VALUES }, (_, index) => 4 * index);
  const start = [LAYER, deviceAt(port), KEEP.type, mode, SI_UNITS, MOST_VALUES];
  return {
    bytes: 4 * MOST_VALUES,
    code: (at) => encode(0x9e, ...start, ...offsets.map((offset) => ({ global: at + offset }))),
    read: (results) => offsets.map((offset) => results.readFloatLE(offset)),
  };
}

export const brickTime = query(4, asInteger, TIME_IN, 0);
/** Bits for heat, current, voltage, memory and a failed program, and from 0x40 on for what has no message. */
export const warnings = query(4, asByte, 0x81, 0x11);
export const volts = query(4, asFloat, 0x81, 0x01);
export const amps = query(4, asFloat, 0x81, 0x02);
export const firmwareVersion = query(8, textIn, 0x81, 0x0a, 8);
export const brickName = query(32, textIn, 0xd3, 0x0d, 32);
export const bluetoothAddress = query(16, textIn, 0xd3, 0x0c, BLUETOOTH, 16);
/** As set on the brick, in percent. */
export const volume = query(4, asByte, 0x7c, 0x04);

export const isPressed = (button: (typeof BUTTONS)[number] | 'any'): Operation<boolean> =>
  query(4, asFlag, 0x83, 0x09, button === 'any' ? ANY_BUTTON : BUTTONS.indexOf(button) + 1);
/** Whether one was let go since anybody last asked. */
export const wasReleased = query(4, asFlag, 0x83, 0x0e, ANY_BUTTON);
export const light = (color: (typeof STOCK_LIGHTS)[number]): Operation =>
  action(encode(0x82, 0x1b, STOCK_LIGHTS.indexOf(color)));

export function tone(percent: number, hertz: number, ms: number): Operation {
  assertWithin('A volume', percent, 0, 100);
  assertWithin('A frequency', hertz, 250, 10_000);
  // 0 would never end.
  assertWithin('A time', ms, 1, 32_767);
  return action(encode(0x94, 0x01, percent, hertz, ms));
}

export const playFile = (percent: number, path: string): Operation =>
  action(encode(0x94, 0x02, percent, path.replace(/\.rsf$/, '')));
export const silence = action(encode(0x94, 0x00));
export const isSounding = query(4, asFlag, 0x95);

export function showLines(lines: readonly string[]): Operation {
  const texts = lines.flatMap((line, row) => encode(0x84, 0x05, 1, 0, SCREEN.top + row * SCREEN.rowHeight, line));
  return action([...encode(0x84, 0x13, 0, 0, 0), ...texts, ...encode(0x84, 0x00)]);
}

/** `size` and `image` are places in which the brick notes what it has loaded. */
export const startIn = (slot: number, path: string, size: Parameter, image: Parameter): number[] => [
  ...encode(0xc0, 0x08, slot, path, size, image),
  ...encode(0x03, slot, size, image, 0),
];
export const statusOf = (slot: number, result: Parameter): number[] => encode(0x0c, 0x16, slot, result);
export const isRunningIn = (slot: number): Operation<boolean> => ({
  bytes: 4,
  code: (at) => statusOf(slot, { global: at }),
  read: (results) => asByte(results) !== STOPPED,
});

export const startProgram = (path: string): Operation => action(startIn(USER_SLOT, path, ...SCRATCH), EV3_MOTOR_PORTS);
export const stopProgram = action(encode(0x02, USER_SLOT));

/** The brick never clears its results, so this number can be read back by `leftOver`, until it restarts. */
export const leave = (value: number): Operation => query(4, () => {}, MOVE, value);
/** What the command before left in this place. */
export const leftOver: Operation<number> = { bytes: 4, code: () => [], read: asInteger };
