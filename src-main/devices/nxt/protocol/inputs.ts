// Sensor and I2C commands. Ports count from 0.
import { command, ONCE, REPEATABLE, type Command } from './telegram';

/** The raw reading of a port with nothing in it. */
export const OPEN_CIRCUIT = 1023;

export const InputType = {
  no_sensor: 0x00,
  switch: 0x01,
  light_active: 0x05,
  light_inactive: 0x06,
  sound_db: 0x07,
  sound_dba: 0x08,
  low_speed: 0x0a,
  low_speed_9v: 0x0b,
  color_full: 0x0d,
  color_none: 0x11,
} as const;

export const InputMode = { raw: 0x00, boolean: 0x20, percent: 0x80 } as const;

export interface InputSetup {
  type: number;
  mode: number;
}

export interface InputValues extends InputSetup {
  /** False for a while after a change of type, during which the values are the old ones. */
  valid: boolean;
  calibrated: boolean;
  raw: number;
  normalized: number;
  scaled: number;
  calibratedValue: number;
}

export function setInputMode(port: number, { type, mode }: InputSetup): Command<void> {
  return command('setInputMode', [port, type, mode], REPEATABLE);
}

export function getInputValues(port: number): Command<InputValues> {
  return command('getInputValues', [port], {
    replyLength: 16,
    echoLength: 1,
    repeatable: true,
    decode: (fields) => ({
      valid: fields[1] !== 0,
      calibrated: fields[2] !== 0,
      type: fields.readUInt8(3),
      mode: fields.readUInt8(4),
      raw: fields.readUInt16LE(5),
      normalized: fields.readUInt16LE(7),
      scaled: fields.readInt16LE(9),
      calibratedValue: fields.readInt16LE(11),
    }),
  });
}

export function lsWrite(port: number, bytes: readonly number[], readLength: number): Command<void> {
  return command('lsWrite', [port, bytes.length, readLength, ...bytes], ONCE);
}

/** The number of bytes ready. */
export function lsGetStatus(port: number): Command<number> {
  return command('lsGetStatus', [port], { replyLength: 4, repeatable: true, decode: (fields) => fields.readUInt8(0) });
}

export function lsRead(port: number): Command<Buffer> {
  return command('lsRead', [port], {
    replyLength: 20,
    repeatable: false,
    decode: (fields) => fields.subarray(1, 1 + fields.readUInt8(0)),
  });
}
