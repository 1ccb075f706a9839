// Arguments and result fields that several tools share.
import * as z from 'zod';
import { COLOR_NAMES } from '../../../robot/world';
import { defineTool } from '../../../tools/definition';
import { flag, number, ok, text } from '../../../tools/fields';
import { MOTOR_PORTS, SENSOR_TYPES } from '../ports';
import { protection } from '../protection';

/** Every NXT result may say that it comes from the simulator. */
export const nxtTool: typeof defineTool = (tool) =>
  defineTool({ ...tool, output: { ...tool.output, simulated: z.boolean().optional() } });

const MOST_DEGREES = 1_000_000;

export const motorPort = z.enum(MOTOR_PORTS);
export const motorPorts = z
  .array(motorPort)
  .min(1)
  .max(3)
  .refine((ports) => new Set(ports).size === ports.length, 'must name each port once');

export const signedPower = z
  .int()
  .min(-100)
  .max(100)
  .refine((power) => power !== 0, 'cannot be 0 (use stop_motors to stop)');
export const speed = z.int().min(1).max(100);
export const travel = z.int().min(1).max(MOST_DEGREES);
export const position = z.int().min(-MOST_DEGREES).max(MOST_DEGREES);

export function perPort<Item extends z.ZodType>(item: Item): z.ZodArray<Item> {
  return z.array(item).min(1).max(3);
}

export function seconds(fallback: number): z.ZodDefault<z.ZodNumber> {
  return z.number().min(0.01).max(300).default(fallback);
}

export const power = signedPower.describe('Speed, about 10 deg/s per unit, and force. Negative reverses. Not 0.');
export const powers = perPort(signedPower).describe('One per port, about 10 deg/s per unit. Negative reverses.');
export const holdAfter = z.boolean().default(true).describe('Hold the position afterwards, or else coast.');
export const regulated = z.boolean().default(true).describe('Keep the speed under load.');
export const stallTimeout = z.number().min(0.2).max(30).default(1).describe('Time to push against a block.');

export const sensorPort = z.int().min(1).max(4);
export const sensorType = z.enum(SENSOR_TYPES);
export const toneHertz = z.int().min(200).max(14000).default(440);
export const toneMs = z.int().min(1).max(5000).default(500);

export const sensorCondition = {
  sensor_type: sensorType,
  condition: z.enum(['pressed', 'released', 'lt', 'lte', 'gt', 'gte', 'eq']),
  threshold: z.number().min(-10000).max(10000).optional().describe('Needed except for pressed and released.'),
};

export * from '../../../tools/fields';

/** `note` says why a motion ended early, or that its power was capped. */
export const motionOutcome = { ok, reason: text.optional(), note: text.optional(), power_cap: number.optional() };

export const sensorValue = z.union([flag, number, z.object({ value: number, name: z.enum(COLOR_NAMES) })]);
export const readingFields = { port: number, sensor_type: text, value: sensorValue, units: text };
export const reading = z.object(readingFields);
export type Reading = z.output<typeof reading>;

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
