// Reads the whole brick into the rows that tools and the window show.
import { MOTOR_PORTS, SENSOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import type { BrickInfo, MotorRow, RawSensorRow, SensorRow } from '#shared/devices/nxt/tools/fields';
import { formatError, hasCode } from '#shared/errors';
import { Priority } from '../link/request-queue';
import { getBatteryLevel, getDeviceInfo } from '../protocol/general';
import { InputMode, InputType, type InputValues } from '../protocol/inputs';
import { Mode, Regulation, RunState } from '../protocol/outputs';
import { MEASURES } from '../sensors/measures';
import type { Brick } from './brick';

export interface Snapshot {
  brick: BrickInfo;
  motors: MotorRow[];
  sensors: SensorRow[];
}

const REGULATED = { mode: Mode.on | Mode.brake | Mode.regulated, regulation: Regulation.speed };

function nameOf(table: Record<string, number>, value: number): string {
  return Object.keys(table).find((name) => table[name] === value) ?? `0x${value.toString(16)}`;
}

export async function readInfo(brick: Brick, priority: Priority): Promise<BrickInfo> {
  await brick.tidied;
  const [identity, millivolts] = await Promise.all([
    brick.link.request(getDeviceInfo(), { priority }),
    brick.link.request(getBatteryLevel(), { priority }),
  ]);
  brick.identity = identity;
  await brick.files.guard.noteFreeFlash(identity.freeFlash);
  return {
    name: identity.name,
    bluetooth_address: identity.address,
    free_flash_bytes: identity.freeFlash,
    battery_mv: millivolts,
    protocol_version: brick.versions.protocol,
    firmware_version: brick.versions.firmware,
    protection: brick.protection,
  };
}

export async function readMotorRow({ motors }: Brick, port: MotorPort, priority: Priority): Promise<MotorRow> {
  const channel = motors.channels[port];
  const echo = await motors.loop.read(channel, priority);
  const state = channel.regulatedPower ? { ...echo, ...REGULATED, power: channel.regulatedPower } : echo;
  const { activity, owner, lastEnding } = motors.describe(port);
  const flags = Object.entries(Mode).filter(([, bit]) => state.mode & bit);
  return {
    port,
    power: state.power,
    mode: flags.map(([name]) => name).join('|') || 'idle',
    regulation_mode: nameOf(Regulation, state.regulation),
    turn_ratio: state.turnRatio,
    run_state: nameOf(RunState, state.runState),
    tacho_limit: state.limit,
    tacho_count: state.tachoCount,
    block_tacho_count: state.blockCount,
    rotation_count: state.rotationCount,
    activity,
    ...(owner && { owner: owner.name }),
    ...(lastEnding && { last_stop: lastEnding.reason }),
  };
}

export function toRawRow(brick: Brick, port: number, values: InputValues): RawSensorRow {
  return {
    port,
    configured_type: brick.memory.sensorOn(port) ?? null,
    valid: values.valid,
    calibrated: values.calibrated,
    firmware_type: nameOf(InputType, values.type),
    firmware_mode: nameOf(InputMode, values.mode),
    raw_value: values.raw,
    normalized_value: values.normalized,
    scaled_value: values.scaled,
    calibrated_value: values.calibratedValue,
  };
}

export async function readSensorRow(brick: Brick, port: number, priority: Priority): Promise<SensorRow> {
  const sensor = brick.sensor(port);
  const type = sensor.leasedMeasure?.type ?? brick.memory.sensorOn(port);
  try {
    // A program owns the ports' set-up while it runs.
    if (!type || brick.programs.running) return toRawRow(brick, port, await sensor.readRaw(priority));
    // Merely watching must not keep switching a colour sensor's lamp under somebody's relative readings.
    const latest = priority === Priority.background && sensor.measure?.type === type ? sensor.measure : undefined;
    return {
      ...(await sensor.read(sensor.leasedMeasure ?? latest ?? MEASURES[type], priority)),
      configured_type: type,
    };
  } catch (error) {
    if (hasCode(error, 'DISCONNECTED')) throw error;
    return { port, configured_type: type ?? null, error: formatError(error) };
  }
}

export async function readSnapshot(brick: Brick, priority: Priority): Promise<Snapshot> {
  await brick.programs.current(priority);
  const [info, motors, sensors] = await Promise.all([
    readInfo(brick, priority),
    Promise.all(MOTOR_PORTS.map((port) => readMotorRow(brick, port, priority))),
    Promise.all(SENSOR_PORTS.map((port) => readSensorRow(brick, port, priority))),
  ]);
  return { brick: info, motors, sensors };
}
