import type { MotorRow, SensorRow } from '#shared/devices/nxt/tools/fields';
import { readInfo, readMotorRow, readSnapshot, type Snapshot } from '../brick/snapshot';
import { Priority } from '../link/request-queue';
import type { Handlers } from './context';

function motorLine(row: MotorRow): string {
  const { port, power, run_state, tacho_count, block_tacho_count, rotation_count, activity, owner, last_stop } = row;
  const doing =
    activity === 'idle'
      ? last_stop === 'stalled'
        ? ' (stalled)'
        : ''
      : ` (${activity}${owner ? ` for ${owner}` : ''})`;
  return `  ${port}: power=${power} state=${run_state} tacho=${tacho_count} block=${block_tacho_count} rotation=${rotation_count}${doing}`;
}

function describeSensor(row: SensorRow): string {
  if ('error' in row) return `${row.configured_type ?? 'unknown'} error=${row.error}`;
  if ('raw_value' in row)
    return `type=${row.firmware_type} raw=${row.raw_value} scaled=${row.scaled_value} valid=${row.valid}`;
  const value = typeof row.value === 'object' ? `${row.value.value} (${row.value.name})` : String(row.value);
  return `${row.sensor_type} value=${value} units=${row.units}`;
}

function toText({ brick, motors, sensors }: Snapshot, isSimulated: boolean): string {
  return [
    `NXT ${brick.name}${isSimulated ? ' (simulated)' : ''}: battery=${brick.battery_mv}mV free_flash=${brick.free_flash_bytes}B`,
    'Motors:',
    ...motors.map(motorLine),
    'Sensors:',
    ...sensors.map((row) => `  S${row.port}: ${describeSensor(row)}`),
    `Protection: ${brick.protection.note}`,
    ...(brick.protection.last_trip
      ? [`${brick.protection.last_trip.seconds_ago} s ago: ${brick.protection.last_trip.note}`]
      : []),
    "An idle motor's presence cannot be detected.",
  ].join('\n');
}

export const stateHandlers: Handlers<'nxt_info' | 'query_all_state' | 'motor_state' | 'motor_position'> = {
  async nxt_info(_, context) {
    return readInfo(await context.brick(), Priority.request);
  },

  async query_all_state({ format }, context) {
    const brick = await context.brick();
    const snapshot = await readSnapshot(brick, Priority.request);
    return format === 'json' ? { ...snapshot } : { text: toText(snapshot, brick.isSimulated) };
  },

  async motor_state({ port }, context) {
    const row = await readMotorRow(await context.brick(), port, Priority.request);
    // The firmware calls a held motor running, so it is believed only about motors that the hub does not drive.
    const isDrivenByBrick = row.mode.startsWith('on') && row.power !== 0 && row.run_state !== 'idle';
    const running = row.activity === 'idle' ? isDrivenByBrick : row.activity === 'moving' || row.activity === 'running';
    return { ...row, running, brake_mode: row.mode.includes('brake') };
  },

  async motor_position({ port }, context) {
    const { motors } = await context.brick();
    const { rotationCount, tachoCount, blockCount } = await motors.loop.read(motors.channels[port], Priority.request);
    return { port, position_degrees: rotationCount, tacho_count: tachoCount, block_tacho_count: blockCount };
  },
};
