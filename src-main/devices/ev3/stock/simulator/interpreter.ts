// Runs the byte code of a direct command, or of a program in the spare slot. It knows what we send, and what the
// recordings and other clients use.
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import { clamp } from '#shared/numbers';
import { EDITOR_SLOT, STOPPED, USER_SLOT } from '../protocol/operations';
import { PortType } from '../protocol/parts';
import { SPARE_SLOT } from '../protocol/release-timer';
import type { SimulatedStockEv3 } from './brick';
import type { Cursor } from './cursor';
import { TICK_MS, type Order, type SimulatedMotor } from './motor';

const FORMATS = { percent: 0x10, raw: 0x12, si: 0x13 };
const FIRST_MOTOR_DEVICE = 16;
const RUNNING = 0x10;

/** The brick's interpreter has died. */
export class Crash extends Error {}

/** It gives true if it has to wait, and is then run again. */
type Instruction = (cursor: Cursor, brick: SimulatedStockEv3) => boolean | void;

function motorsOf(cursor: Cursor, brick: SimulatedStockEv3): SimulatedMotor[] {
  const [, mask = 0] = cursor.numbers(2);
  return EV3_MOTOR_PORTS.filter((_, index) => mask & (1 << index)).map((port) => brick.motors[port]);
}

function motorAt(cursor: Cursor, brick: SimulatedStockEv3): SimulatedMotor {
  return brick.motors[EV3_MOTOR_PORTS[cursor.numbers(2)[1] ?? 0] ?? 'A'];
}

const signedByte = (value: number): number => (value << 24) >> 24;
/** It is cut to a signed byte before it is limited. */
const percentOf = (cursor: Cursor): number => clamp(signedByte(cursor.number()), -100, 100);

/** The ramps change no speed here. One down begins at a tick of the motor driver. */
const runEach =
  (unit: Order['unit'], isRegulated: boolean): Instruction =>
  (cursor, brick) => {
    const [motors, percent] = [motorsOf(cursor, brick), percentOf(cursor)];
    const [up = 0, steady = 0, down = 0] = cursor.numbers(3).map(Math.abs);
    const [brakes, hasRampDown] = [cursor.number() !== 0, down > 0];
    const length = (hasRampDown && unit === 'ms' ? Math.ceil((up + steady) / TICK_MS) * TICK_MS : up + steady) + down;
    for (const motor of motors)
      if (length === 0) motor.stop(brakes);
      else motor.start({ percent: percent * motor.polarity, isRegulated, length, unit, brakes, hasRampDown });
  };

const runPair =
  (unit: Order['unit']): Instruction =>
  (cursor, brick) => {
    const [motors, percent] = [motorsOf(cursor, brick), percentOf(cursor)];
    const [turn = 0, length = 0, brakes] = cursor.numbers(3);
    if (motors.length !== 2) throw new Crash();
    const slower = 1 - Math.abs(turn) / 100;
    for (const [index, share] of (turn > 0 ? [1, slower] : [slower, 1]).entries()) {
      const own = length === 0 ? Infinity : Math.abs(unit === 'ms' ? length : length * share);
      motors[index]?.start({ percent: percent * share, isRegulated: true, length: own, unit, brakes: brakes !== 0 });
    }
  };

/** Reads the layer, the port, the type and the mode. */
function readDevice(
  cursor: Cursor,
  brick: SimulatedStockEv3,
): { values: number[]; scale: number; isSettling: boolean } {
  const [, device = 0, , mode = -1] = cursor.numbers(4);
  const port = EV3_MOTOR_PORTS[device - FIRST_MOTOR_DEVICE];
  if (port) return { values: [brick.motors[port].count], scale: 1, isSettling: false };
  const sensor = brick.sensors[device + 1];
  sensor?.setMode(mode, brick.now);
  return {
    values: sensor?.read(brick.chassis.sensesOn(device + 1), brick.now) ?? [],
    scale: sensor?.scale ?? 1,
    isSettling: (sensor?.settlesIn(brick.now) ?? 0) > 0,
  };
}

/** Those with a format of their own wait for the sensor. */
const readValues =
  (ownFormat?: number): Instruction =>
  (cursor, brick) => {
    const { values, scale, isSettling } = readDevice(cursor, brick);
    if (ownFormat && isSettling) return true;
    const [format, length] = [ownFormat ?? cursor.number(), cursor.number()];
    for (const value of Array.from({ length }, (_, index) => values[index] ?? NaN))
      if (format === FORMATS.si) cursor.giveFloat(value);
      else if (format === FORMATS.raw) cursor.giveInteger(Number.isNaN(value) ? -(2 ** 31) : Math.round(value * scale));
      else cursor.giveByte(Number.isNaN(value) ? -128 : Math.round(value));
    return false;
  };

const jumpIf =
  (holds: (left: number, right: number) => boolean): Instruction =>
  (cursor) => {
    const [left = 0, right = 0, by = 0] = cursor.numbers(3);
    if (holds(left, right)) cursor.at += by;
  };

/** By opcode, or by opcode and subcode. */
const INSTRUCTIONS: Record<number, Instruction | Record<number, Instruction>> = {
  0x01: () => {},
  0x02(cursor, brick) {
    if (cursor.number() === USER_SLOT) brick.endProgram();
  },
  0x03(cursor, brick) {
    const [slot] = cursor.numbers(4);
    if (brick.isEditorOpen) return;
    if (slot === USER_SLOT) brick.startProgram();
    if (slot === SPARE_SLOT) brick.startSpare();
  },
  0x0a: (cursor) => void (cursor.at = cursor.code.length),
  0x0c: {
    0x16(cursor, { program, spare, isEditorOpen }) {
      const running = { [USER_SLOT]: program, [SPARE_SLOT]: spare, [EDITOR_SLOT]: isEditorOpen }[cursor.number()];
      cursor.giveByte(running ? RUNNING : STOPPED);
    },
  },
  0x16: (cursor) => cursor.giveInteger(cursor.number() - cursor.number()),
  0x1a: (cursor) => cursor.giveInteger(cursor.number() * cursor.number()),
  0x1e: (cursor) => cursor.giveInteger(cursor.number() / cursor.number()),
  0x32: (cursor) => cursor.giveInteger(signedByte(cursor.number())),
  0x3a: (cursor) => cursor.giveInteger(cursor.number()),
  0x6a: jumpIf((left, right) => left > right),
  0x72: jumpIf((left, right) => left !== right),
  0x76: jumpIf((left, right) => left <= right),
  0x7c: { 0x04: (cursor, brick) => cursor.giveByte(brick.volume), 0x06: (cursor) => cursor.giveByte(30) },
  0x7e(cursor, { spare }) {
    const [slot, , offset = 0, bytes = 0, value = 0] = cursor.numbers(5);
    if (slot === SPARE_SLOT) spare?.globals.writeIntLE(value, offset, bytes);
  },
  0x81: {
    0x01: (cursor, brick) => cursor.giveFloat(brick.volts),
    0x02: (cursor) => cursor.giveFloat(0.18),
    0x03: (cursor) => cursor.giveText('Linux 2.6.33'),
    0x09: (cursor) => cursor.giveText('V0.60'),
    0x0a: (cursor) => cursor.giveText('V1.04H'),
    0x0b: (cursor) => cursor.giveText('0'),
    0x0c: (cursor) => cursor.giveText('0'),
    0x11: (cursor, brick) => cursor.giveByte(brick.warnings),
    0x12: (cursor, brick) => cursor.giveByte(Math.round(clamp((brick.volts - 6) / 1.5, 0, 1) * 100)),
  },
  0x82: { 0x1b: (cursor, brick) => void (brick.light = cursor.number()) },
  0x83: {
    0x09(cursor, { pressed, showsWarning }) {
      const button = cursor.number();
      cursor.giveByte(!showsWarning && (button === 7 ? pressed.size > 0 : pressed.has(button)));
    },
    // Only for any button.
    0x0e(cursor, brick) {
      cursor.number();
      cursor.giveByte(brick.wasReleased && !brick.showsWarning);
      brick.wasReleased &&= brick.showsWarning;
    },
  },
  0x84: {
    0x00: (_, brick) => void (brick.screen = [...brick.drawn]),
    0x05(cursor, brick) {
      cursor.numbers(3);
      brick.drawn.push(cursor.text());
    },
    0x13(cursor, brick) {
      cursor.numbers(3);
      brick.drawn = [];
    },
  },
  0x85: (cursor, brick) => cursor.giveInteger(Math.floor(brick.upMs) + cursor.number()),
  0x86: (cursor, brick) => brick.upMs < cursor.number(),
  0x94: {
    0x00: (_, brick) => void (brick.sound = undefined),
    0x01(cursor, brick) {
      const [volume = 0, hertz = 0, ms = 0] = cursor.numbers(3);
      brick.sound = { what: hertz, volume, until: brick.now + (ms || Infinity) };
    },
    0x02(cursor, brick) {
      const [volume, what] = [cursor.number(), `${cursor.text()}.rsf`];
      // At 8000 samples a second. After a file that is missing, the firmware stays busy.
      brick.sound = { what, volume, until: brick.now + (brick.storage.files.get(what)?.length ?? Infinity) / 8 };
    },
  },
  0x95: (cursor, brick) => cursor.giveByte(brick.now < (brick.sound?.until ?? 0)),
  0x99: {
    0x05(cursor, brick) {
      const [, device = 0] = cursor.numbers(2);
      const [port, sensor] = [EV3_MOTOR_PORTS[device - FIRST_MOTOR_DEVICE], brick.sensors[device + 1]];
      cursor.giveByte(port ? brick.motors[port].type : (sensor?.type ?? PortType.empty));
      cursor.giveByte(sensor?.mode ?? 0);
    },
    0x1b: readValues(FORMATS.percent),
    0x1c: readValues(FORMATS.raw),
    0x1d: readValues(FORMATS.si),
  },
  0x9d: (cursor, brick) => cursor.giveFloat(readDevice(cursor, brick).values[0] ?? NaN),
  0x9e: readValues(),
  0xa2: (cursor) => void cursor.numbers(2),
  0xa3(cursor, brick) {
    const [motors, brakes] = [motorsOf(cursor, brick), cursor.number() !== 0];
    for (const motor of motors) motor.stop(brakes);
  },
  // It only starts what was given a speed without a limit, which is not simulated.
  0xa6: (cursor) => void cursor.numbers(2),
  0xa7(cursor, brick) {
    const [motors, polarity] = [motorsOf(cursor, brick), cursor.number()];
    for (const motor of motors) motor.polarity = polarity || -motor.polarity;
  },
  0xa8(cursor, brick) {
    cursor.giveByte(motorAt(cursor, brick).percent);
    cursor.giveInteger(0);
  },
  0xa9: (cursor, brick) => cursor.giveByte(motorsOf(cursor, brick).some(({ state }) => state === 'driven')),
  0xaa: (cursor, brick) => motorsOf(cursor, brick).some(({ state }) => state === 'driven'),
  0xad: runEach('ms', false),
  0xae: runEach('degrees', true),
  0xaf: runEach('ms', true),
  0xb0: runPair('degrees'),
  0xb1: runPair('ms'),
  0xb2: (cursor, brick) => motorsOf(cursor, brick).forEach((motor) => motor.clearCount()),
  0xb3: (cursor, brick) => cursor.giveInteger(motorAt(cursor, brick).count),
  0xc0: {
    0x08(cursor, brick) {
      cursor.number();
      brick.loaded = cursor.text();
      cursor.giveInteger(0);
      cursor.giveInteger(0);
    },
  },
  0xc5(cursor, { storage }) {
    cursor.giveInteger(storage.capacity / 1000);
    cursor.giveInteger(storage.capacity / 1000);
  },
  0xd3: {
    0x0c(cursor, brick) {
      cursor.number();
      cursor.giveText(brick.serial);
    },
    0x0d: (cursor, brick) => cursor.giveText(brick.name),
  },
};

/** Runs on from the cursor, until the end or an instruction that waits. Throws a RangeError at what it cannot run. */
export function interpret(cursor: Cursor, brick: SimulatedStockEv3): 'done' | 'waiting' {
  while (cursor.at < cursor.code.length) {
    const start = cursor.at;
    const found = INSTRUCTIONS[cursor.code.readUInt8(cursor.at++)];
    const instruction = typeof found === 'object' ? found[cursor.number()] : found;
    if (!instruction) throw new RangeError(`The instruction at ${start} is unknown`);
    if (!instruction(cursor, brick)) continue;
    cursor.at = start;
    return 'waiting';
  }
  return 'done';
}
