import type { SensorType } from '#shared/devices/nxt/ports';
import type { Reading } from '#shared/robot/fields';
import type { Call } from '#main/hub/device';
import { Priority } from '../link/request-queue';
import { MEASURES, type Measure } from '../sensors/measures';
import type { Brick } from './brick';

/** A port's type is remembered once it has given a reading, so a wrong guess does not stick. */
export async function readAndRemember(brick: Brick, port: number, measure: Measure): Promise<Reading> {
  const reading = await brick.sensor(port).read(measure, Priority.request);
  await brick.memory.declare([{ port, type: measure.type }]);
  return reading;
}

export function leaseSensor(call: Call, brick: Brick, port: number, type: SensorType): () => void {
  return brick.sensor(port).lease(MEASURES[type], `${call.client.name} (${call.tool})`);
}

/** Runs `work` while the port is set up for `type` and cannot be switched to another. */
export async function withSensor<T>(
  call: Call,
  brick: Brick,
  port: number,
  type: SensorType,
  work: () => Promise<T>,
): Promise<T> {
  const release = leaseSensor(call, brick, port, type);
  try {
    if (brick.memory.sensorOn(port) !== type || brick.sensor(port).measure !== MEASURES[type])
      await readAndRemember(brick, port, MEASURES[type]);
    return await work();
  } finally {
    release();
  }
}
