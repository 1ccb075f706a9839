// The brick itself: identity, power, sound, programs and mailboxes.
import { command, ONCE, readText, REPEATABLE, textField, uint16, type Command } from './telegram';

export const LONGEST_MESSAGE_BYTES = 58;

export interface DeviceInfo {
  name: string;
  /** Such as 00:16:53:01:02:03. */
  address: string;
  freeFlash: number;
}

export function getDeviceInfo(): Command<DeviceInfo> {
  return command('getDeviceInfo', [], {
    replyLength: 33,
    repeatable: true,
    decode: (fields) => ({
      name: readText(fields, 0, 15),
      address: [...fields.subarray(15, 21)].map((byte) => byte.toString(16).padStart(2, '0').toUpperCase()).join(':'),
      freeFlash: fields.readUInt32LE(26),
    }),
  });
}

export interface Versions {
  protocol: string;
  firmware: string;
}

export function getVersions(): Command<Versions> {
  return command('getVersions', [], {
    replyLength: 7,
    repeatable: true,
    decode: (fields) => ({ protocol: `${fields[1]}.${fields[0]}`, firmware: `${fields[3]}.${fields[2]}` }),
  });
}

export function setBrickName(name: string): Command<void> {
  return command('setBrickName', textField(name, 16), REPEATABLE);
}

/** In millivolts. */
export function getBatteryLevel(): Command<number> {
  return command('getBatteryLevel', [], {
    replyLength: 5,
    repeatable: true,
    decode: (fields) => fields.readUInt16LE(0),
  });
}

/** Gives the sleep time in milliseconds, 0 for never. No other command restarts the sleep timer. */
export function keepAlive(): Command<number> {
  return command('keepAlive', [], { replyLength: 7, repeatable: true, decode: (fields) => fields.readUInt32LE(0) });
}

export function playTone(hertz: number, durationMs: number): Command<void> {
  return command('playTone', [...uint16(hertz), ...uint16(durationMs)], REPEATABLE);
}

export function playSoundFile(name: string, loop: boolean): Command<void> {
  return command('playSoundFile', [Number(loop), ...textField(name)], ONCE);
}

export function stopSound(): Command<void> {
  return command('stopSound', [], REPEATABLE);
}

export function startProgram(name: string): Command<void> {
  return command('startProgram', textField(name), ONCE);
}

export function stopProgram(): Command<void> {
  return command('stopProgram', [], REPEATABLE);
}

export function getCurrentProgram(): Command<string> {
  return command('getCurrentProgram', [], {
    replyLength: 23,
    repeatable: true,
    decode: (fields) => readText(fields, 0),
  });
}

export function messageWrite(inbox: number, message: Uint8Array): Command<void> {
  return command('messageWrite', [inbox, message.length + 1, ...message, 0], ONCE);
}

/** Gives the message without its final NUL. */
export function messageRead(inbox: number, remove: boolean): Command<Buffer> {
  return command('messageRead', [inbox, inbox, Number(remove)], {
    replyLength: 64,
    echoLength: 1,
    repeatable: !remove,
    decode: (fields) => fields.subarray(2, 1 + fields.readUInt8(1)),
  });
}
