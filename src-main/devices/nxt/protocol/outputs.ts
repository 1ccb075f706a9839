// Motor commands. Ports count from 0.
import { command, REPEATABLE, ONCE, uint32, type Command } from './telegram';
import { ioMapRead, Module } from './io-map';

export const ALL_MOTORS = 0xff;
export const Mode = { on: 1, brake: 2, regulated: 4 } as const;
export const Regulation = { idle: 0, speed: 1, sync: 2 } as const;
export const RunState = { idle: 0x00, ramp_up: 0x10, running: 0x20, ramp_down: 0x40 } as const;

export interface OutputSetting {
  power: number;
  mode: number;
  regulation: number;
  turnRatio: number;
  runState: number;
  /** 0 for none. Otherwise it moves the firmware's end point by this much in the direction of `power`. */
  limit: number;
}

export const COAST: OutputSetting = {
  power: 0,
  mode: 0,
  regulation: 0,
  turnRatio: 0,
  runState: RunState.idle,
  limit: 0,
};
/** Shorts the motor. With run state idle the firmware would ignore the brake bit. */
export const BRAKE: OutputSetting = { ...COAST, mode: Mode.on | Mode.brake, runState: RunState.running };

/** What control needs. Only `runState` and the counters are live: the rest echoes the last command. */
export interface OutputSample extends Pick<OutputSetting, 'power' | 'mode' | 'runState' | 'limit'> {
  blockCount: number;
  rotationCount: number;
}

export interface OutputState extends OutputSetting, OutputSample {
  tachoCount: number;
}

export function setOutputState(port: number, setting: OutputSetting): Command<void> {
  const { power, mode, regulation, turnRatio, runState, limit } = setting;
  return command('setOutputState', [port, power, mode, regulation, turnRatio, runState, ...uint32(limit)], ONCE);
}

export function getOutputState(port: number): Command<OutputState> {
  return command('getOutputState', [port], {
    replyLength: 25,
    echoLength: 1,
    repeatable: true,
    decode: (fields) => ({
      power: fields.readInt8(1),
      mode: fields.readUInt8(2),
      regulation: fields.readUInt8(3),
      turnRatio: fields.readInt8(4),
      runState: fields.readUInt8(5),
      limit: fields.readInt32LE(6),
      tachoCount: fields.readInt32LE(10),
      blockCount: fields.readInt32LE(14),
      rotationCount: fields.readInt32LE(18),
    }),
  });
}

export function resetRotationCount(port: number): Command<void> {
  return command('resetMotorPosition', [port, 0], REPEATABLE);
}

/** Offsets in the Output module's record of one port. */
export const OutputMap = {
  recordBytes: 32,
  tachoCount: 0,
  blockCount: 4,
  rotationCount: 8,
  limit: 12,
  mode: 19,
  power: 20,
  appliedPwm: 21,
  runState: 25,
} as const;

/** Samples `port` and the next one in the same tick, with one telegram. */
export function sampleOutputPair(port: number): Command<OutputSample[]> {
  const first = OutputMap.blockCount;
  const length = OutputMap.recordBytes + OutputMap.runState + 1 - first;
  const read = ioMapRead(Module.output, port * OutputMap.recordBytes + first, length);
  return {
    ...read,
    decode(fields) {
      const bytes = read.decode(fields);
      return [-first, OutputMap.recordBytes - first].map((record) => ({
        blockCount: bytes.readInt32LE(record + OutputMap.blockCount),
        rotationCount: bytes.readInt32LE(record + OutputMap.rotationCount),
        limit: bytes.readInt32LE(record + OutputMap.limit),
        mode: bytes.readUInt8(record + OutputMap.mode),
        power: bytes.readInt8(record + OutputMap.power),
        runState: bytes.readUInt8(record + OutputMap.runState),
      }));
    },
  };
}
