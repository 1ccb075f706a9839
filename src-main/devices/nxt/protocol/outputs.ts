// Motor commands. Ports count from 0.
import { command, REPEATABLE, ONCE, uint32, type Command } from './telegram';
import { decodeStatus, GuardStatusMap, type GuardStatus } from './guard';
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
  regulation: 26,
  turnRatio: 28,
} as const;

export interface Sampled<Outputs> {
  outputs: Outputs;
  /** Means something only while the guard runs. */
  status?: GuardStatus;
}

/** Reads the Output module's map from `first` to `last`, and on to the guard's status. `decode` gets the whole map. */
function sampleMap<Outputs>(first: number, last: number, decode: (map: Buffer) => Outputs): Command<Sampled<Outputs>> {
  const start = Math.min(first, GuardStatusMap.offset);
  const end = Math.max(last + 1, GuardStatusMap.offset + GuardStatusMap.bytes);
  const read = ioMapRead(Module.output, start, end - start);
  return {
    ...read,
    decode(fields) {
      const map = Buffer.concat([Buffer.alloc(start), read.decode(fields)]);
      return { outputs: decode(map), status: decodeStatus(map.subarray(GuardStatusMap.offset)) };
    },
  };
}

function decodeSample(record: Buffer): OutputSample {
  return {
    blockCount: record.readInt32LE(OutputMap.blockCount),
    rotationCount: record.readInt32LE(OutputMap.rotationCount),
    limit: record.readInt32LE(OutputMap.limit),
    mode: record.readUInt8(OutputMap.mode),
    power: record.readInt8(OutputMap.power),
    runState: record.readUInt8(OutputMap.runState),
  };
}

/** As `getOutputState`, with the guard's status. */
export function sampleOutput(port: number): Command<Sampled<[OutputState]>> {
  const start = port * OutputMap.recordBytes;
  return sampleMap(start, start + OutputMap.turnRatio, (map) => [
    {
      ...decodeSample(map.subarray(start)),
      tachoCount: map.readInt32LE(start + OutputMap.tachoCount),
      regulation: map.readUInt8(start + OutputMap.regulation),
      turnRatio: map.readInt8(start + OutputMap.turnRatio),
    },
  ]);
}

/** Samples `port` and the next one in the same tick, with one telegram. */
export function sampleOutputPair(port: number): Command<Sampled<OutputSample[]>> {
  const [start, next] = [port * OutputMap.recordBytes, (port + 1) * OutputMap.recordBytes];
  return sampleMap(start + OutputMap.blockCount, next + OutputMap.runState, (map) =>
    [start, next].map((record) => decodeSample(map.subarray(record))),
  );
}
