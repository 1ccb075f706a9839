// The simulated brick's side of the protocol.
import { GuardStatusMap } from '../protocol/guard';
import { CommandMap, Module, SoundMap, UiMap } from '../protocol/io-map';
import { ALL_MOTORS, OutputMap } from '../protocol/outputs';
import { Status } from '../protocol/status';
import { Opcode, readText, TelegramType, textField, uint16, uint32 } from '../protocol/telegram';
import { Refusal } from './flash';
import type { SimulatedBrick } from './simulated-brick';

const SLEEP_AFTER_MS = 600_000;

/** Takes the request's fields and gives the reply's, or throws a Refusal. */
type Answer = (brick: SimulatedBrick, fields: Buffer) => Iterable<number> | void;

function required<T>(value: T | undefined, status: number = Status.badValue): T {
  if (value === undefined) throw new Refusal(status);
  return value;
}

const portOf = <Port>(ports: readonly Port[], fields: Buffer): Port => required(ports[fields.readUInt8(0)]);

function refuseUnlessOk(status: number): void {
  if (status !== Status.ok) throw new Refusal(status);
}

function padTo(length: number, bytes: Iterable<number>): Buffer {
  return Buffer.concat([Buffer.from([...bytes])], length);
}

function outputMap(brick: SimulatedBrick): Buffer {
  const map = Buffer.concat(
    brick.outputs.map(({ state, pwm }) => {
      const record = Buffer.alloc(OutputMap.recordBytes);
      for (const field of ['tachoCount', 'blockCount', 'rotationCount', 'limit'] as const) {
        record.writeInt32LE(state[field], OutputMap[field]);
      }
      for (const field of ['mode', 'power', 'runState', 'regulation', 'turnRatio'] as const)
        record[OutputMap[field]] = state[field];
      record[OutputMap.appliedPwm] = pwm;
      return record;
    }),
  );
  brick.guardStatus.copy(map, GuardStatusMap.offset);
  return map;
}

function commandMap({ commandMap: map, program }: SimulatedBrick): Buffer {
  map[CommandMap.programStatus] = program.status;
  return map;
}

function uiMap({ panel: { ui }, program }: SimulatedBrick): Buffer {
  ui[UiMap.flags] = (ui.readUInt8(UiMap.flags) & ~UiMap.isBusy) | (program.isBusy ? UiMap.isBusy : 0);
  ui[UiMap.state] = UiMap.firstMenuState;
  return ui;
}

const IO_MAPS = new Map<number, (brick: SimulatedBrick) => Buffer>([
  [Module.command, commandMap],
  [Module.comm, ({ commMap }) => commMap],
  [Module.sound, () => Buffer.alloc(SoundMap.bytes)],
  [Module.output, outputMap],
  [Module.lowSpeed, ({ inputs }) => Buffer.concat(inputs.map(({ ring }) => ring))],
  [Module.button, ({ panel }) => Buffer.from(panel.buttons)],
  [Module.display, ({ panel }) => panel.display],
  [Module.ui, uiMap],
]);

function ioMapWindow(brick: SimulatedBrick, fields: Buffer): Buffer {
  const map = required(IO_MAPS.get(fields.readUInt32LE(0)), Status.noSuchModule)(brick);
  const [offset, length] = [fields.readUInt16LE(4), fields.readUInt16LE(6)];
  if (offset + length > map.length) throw new Refusal(Status.outsideIoMap);
  return map.subarray(offset, offset + length);
}

function foundFile(brick: SimulatedBrick, handle: number): number[] {
  const { name, data } = brick.flash.nextMatch(handle);
  return [handle, ...textField(name), ...uint32(data.length)];
}

const ANSWERS: Record<keyof typeof Opcode, Answer> = {
  setOutputState(brick, fields) {
    for (const output of fields[0] === ALL_MOTORS ? brick.outputs : [portOf(brick.outputs, fields)]) {
      output.set({
        power: fields.readInt8(1),
        mode: fields.readUInt8(2),
        regulation: fields.readUInt8(3),
        turnRatio: fields.readInt8(4),
        runState: fields.readUInt8(5),
        limit: fields.readInt32LE(6),
      });
    }
  },
  getOutputState(brick, fields) {
    const { state } = portOf(brick.outputs, fields);
    const counts = [state.limit, state.tachoCount, state.blockCount, state.rotationCount].flatMap(uint32);
    return [fields.readUInt8(0), state.power, state.mode, state.regulation, state.turnRatio, state.runState, ...counts];
  },
  resetMotorPosition(brick, fields) {
    portOf(brick.outputs, fields).counts[fields[1] ? 'blockCount' : 'rotationCount'] = 0;
  },

  setInputMode: (brick, fields) =>
    portOf(brick.inputs, fields).configure({ type: fields.readUInt8(1), mode: fields.readUInt8(2) }, brick.now),
  getInputValues(brick, fields) {
    const values = portOf(brick.inputs, fields).values(brick.now);
    const levels = [values.raw, values.normalized, values.scaled, values.calibratedValue].flatMap(uint16);
    return [fields.readUInt8(0), Number(values.valid), 0, values.type, values.mode, ...levels];
  },
  lsWrite(brick, fields) {
    const bytes = fields.subarray(3, 3 + fields.readUInt8(1));
    refuseUnlessOk(portOf(brick.inputs, fields).startTransfer(bytes, fields.readUInt8(2), brick.now));
  },
  lsGetStatus(brick, fields) {
    const input = portOf(brick.inputs, fields);
    refuseUnlessOk(input.transferStatus(brick.now));
    return [input.bytesReady];
  },
  lsRead(brick, fields) {
    const input = portOf(brick.inputs, fields);
    refuseUnlessOk(input.transferStatus(brick.now));
    const bytes = input.takeBytes();
    return padTo(17, [bytes.length, ...bytes]);
  },

  playTone: () => {},
  stopSound: () => {},
  playSoundFile: () => {},
  getBatteryLevel: (brick) => uint16(brick.millivolts),
  keepAlive: () => uint32(SLEEP_AFTER_MS),
  getVersions: () => [124, 1, 29, 1],
  getDeviceInfo: (brick) => [
    ...padTo(15, textField(brick.name)),
    ...padTo(11, brick.address),
    ...uint32(brick.flash.freeBytes),
  ],
  setBrickName(brick, fields) {
    brick.name = readText(fields, 0, 15);
    brick.panel.repaint(brick.name);
  },

  startProgram: (brick, fields) => brick.program.start(required(brick.flash.find(readText(fields, 0))), brick.now),
  stopProgram: (brick) => brick.program.stop(brick.now),
  getCurrentProgram: (brick) => textField(required(brick.program.name, Status.noProgram)),
  messageWrite: (brick, fields) =>
    brick.program.writeMessage(fields.readUInt8(0), fields.subarray(2, 2 + fields.readUInt8(1))),
  messageRead(brick, fields) {
    const message = brick.program.readMessage(fields.readUInt8(0), fields[2] !== 0);
    return padTo(61, [fields.readUInt8(1), message.length, ...message]);
  },

  openRead(brick, fields) {
    const { handle, size } = brick.flash.openRead(readText(fields, 0));
    return [handle, ...uint32(size)];
  },
  openWrite: (brick, fields) => [brick.flash.openWrite(readText(fields, 0), fields.readUInt32LE(20))],
  read: (brick, fields) => [...fields.subarray(0, 3), ...brick.flash.read(fields.readUInt8(0), fields.readUInt16LE(1))],
  write(brick, fields) {
    brick.flash.write(fields.readUInt8(0), fields.subarray(1));
    return [fields.readUInt8(0), ...uint16(fields.length - 1)];
  },
  close(brick, fields) {
    brick.flash.close(fields.readUInt8(0));
    return fields.subarray(0, 1);
  },
  delete(brick, fields) {
    brick.flash.delete(readText(fields, 0), brick.program.name);
    return fields;
  },
  findFirst: (brick, fields) => foundFile(brick, brick.flash.search(readText(fields, 0))),
  findNext: (brick, fields) => foundFile(brick, fields.readUInt8(0)),

  ioMapRead: (brick, fields) => [...fields.subarray(0, 4), ...fields.subarray(6, 8), ...ioMapWindow(brick, fields)],
  ioMapWrite(brick, fields) {
    fields.copy(ioMapWindow(brick, fields), 0, 8);
    if (brick.panel.ui[UiMap.button]) brick.program.pressKey(brick.now);
    brick.panel.ui[UiMap.button] = 0;
    brick.panel.repaint(brick.name);
    return [...fields.subarray(0, 4), ...fields.subarray(6, 8)];
  },
};

const OPCODES: Record<string, number> = Opcode;
const ANSWER_BY_OPCODE = new Map(Object.entries(ANSWERS).map(([name, respond]) => [OPCODES[name], respond]));

export function answer(brick: SimulatedBrick, telegram: Buffer): Buffer {
  const opcode = telegram.readUInt8(1);
  try {
    const fields = required(ANSWER_BY_OPCODE.get(opcode), Status.unknownOpcode)(brick, telegram.subarray(2));
    return Buffer.from([TelegramType.reply, opcode, Status.ok, ...(fields ?? [])]);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return Buffer.from([TelegramType.reply, opcode, error.status]);
  }
}
