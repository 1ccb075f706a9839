// Arguments and result fields that several of the NXT's tools share.
import * as z from 'zod';
import { flag, number, readingFields, signedPower, text, comparison } from '../../../robot/fields';
import { defineTool } from '../../../tools/definition';
import { MOTOR_PORTS, SENSOR_TYPES } from '../ports';
import { protection } from '../protection';

export * from '../../../robot/fields';

/** Every NXT result may say that it comes from the simulator. */
export const nxtTool: typeof defineTool = (tool) =>
  defineTool({ ...tool, output: { ...tool.output, simulated: z.boolean().optional() } });

export const motorPort = z.enum(MOTOR_PORTS);
export const motorPorts = z
  .array(motorPort)
  .min(1)
  .max(3)
  .refine((ports) => new Set(ports).size === ports.length, 'must name each port once');

export const power = signedPower.describe('Speed, about 10 deg/s per unit, and force. Negative reverses. Not 0.');

export const sensorType = z.enum(SENSOR_TYPES);
export const toneHertz = z.int().min(200).max(14000).default(440);
export const toneMs = z.int().min(1).max(5000).default(500);
export const sensorCondition = { sensor_type: sensorType, ...comparison };

export const rawSensorFields = {
  port: number,
  configured_type: text.nullable(),
  valid: flag,
  calibrated: flag,
  firmware_type: text,
  firmware_mode: text,
  raw_value: number,
  normalized_value: number,
  scaled_value: number,
  calibrated_value: number,
};
const rawSensorRow = z.object(rawSensorFields);
export type RawSensorRow = z.output<typeof rawSensorRow>;

export const sensorRow = z.union([
  z.object({ ...readingFields, configured_type: text }),
  rawSensorRow,
  z.object({ port: number, configured_type: text.nullable(), error: text }),
]);
export type SensorRow = z.output<typeof sensorRow>;

export const motorRow = z.object({
  port: motorPort,
  power: number,
  mode: text,
  regulation_mode: text,
  turn_ratio: number,
  run_state: text,
  tacho_limit: number,
  tacho_count: number,
  block_tacho_count: number,
  rotation_count: number,
  activity: z.enum(['idle', 'moving', 'running', 'holding', 'stopping']),
  owner: text.optional(),
  last_stop: text.optional(),
});
export type MotorRow = z.output<typeof motorRow>;

export const brickInfo = z.object({
  name: text,
  bluetooth_address: text,
  free_flash_bytes: number,
  battery_mv: number,
  protocol_version: text,
  firmware_version: text,
  protection,
});
export type BrickInfo = z.output<typeof brickInfo>;
