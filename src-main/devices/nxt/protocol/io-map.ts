// The firmware's modules each expose a block of memory. They hold raw pointers too, so no tool writes at a free offset.
import { command, REPEATABLE, uint16, uint32, type Command } from './telegram';

export const Module = {
  command: 0x00010001,
  output: 0x00020001,
  button: 0x00040001,
  comm: 0x00050001,
  sound: 0x00080001,
  display: 0x000a0001,
  lowSpeed: 0x000b0001,
  ui: 0x000c0001,
} as const;

export const LARGEST_IO_MAP_READ = 55;
export const LARGEST_IO_MAP_WRITE = 54;

/** Pixel (x, y) is bit `y % 8` of byte `(y >> 3) * width + x`. */
export const Screen = { offset: 119, width: 100, height: 64, bytes: 800 } as const;
export const UiMap = {
  flags: 26,
  takeOver: 0x06,
  giveBack: 0x88,
  isBusy: 0x40,
  state: 27,
  toMainMenuState: 4,
  /** Below this one, the brick is still starting. */
  firstMenuState: 7,
  lowBatteryState: 15,
  /** A key that is written here is pressed in the menus. */
  button: 28,
  leftKey: 1,
} as const;
export const CommandMap = { programStatus: 28, idle: 0, ended: 1, running: 2, resetting: 5 } as const;
/** The flags are followed by the state and the mode. */
export const SoundMap = {
  flags: 26,
  isRunning: 0x02,
  state: 27,
  idle: 0,
  playingFile: 2,
  playingTone: 3,
  isTone: 0x02,
  bytes: 30,
} as const;
export const ButtonMap = { countBytes: 8, states: 32, down: 0x80, bytes: 36 } as const;
/** Each port's I2C receive buffer is a ring, followed by its write position. */
export const LowSpeedMap = { recordBytes: 19, ringBytes: 16 } as const;

export function ioMapRead(module: number, offset: number, length: number): Command<Buffer> {
  return command('ioMapRead', [...uint32(module), ...uint16(offset), ...uint16(length)], {
    replyLength: 9 + length,
    echoLength: 4,
    identifies: (fields) => fields.readUInt16LE(4) === length,
    repeatable: true,
    decode: (fields) => fields.subarray(6),
  });
}

export function ioMapWrite(module: number, offset: number, bytes: Uint8Array): Command<void> {
  return command('ioMapWrite', [...uint32(module), ...uint16(offset), ...uint16(bytes.length), ...bytes], {
    ...REPEATABLE,
    replyLength: 9,
    echoLength: 4,
  });
}

/** A harmless read whose reply shows which one it answers, since its length depends on `sequence`. */
export function fence(sequence: number): Command<Buffer> {
  return ioMapRead(Module.command, 0, 1 + (sequence % 32));
}
