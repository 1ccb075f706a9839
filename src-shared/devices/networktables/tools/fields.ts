import * as z from 'zod';
import { NT_LIMITS } from '../limits';

export const { text, number, flag, anything } = {
  text: z.string(),
  number: z.number(),
  flag: z.boolean(),
  anything: z.unknown(),
};
export const byTopic = <Value extends z.ZodType>(value: Value): z.ZodRecord<z.ZodString, Value> =>
  z.record(text, value);

export const name = z.string().max(NT_LIMITS.nameLength);
export const topic = name.min(1).describe('The whole name, such as /SmartDashboard/speed.');
export const field = name.optional().describe('A part of a struct or list, such as translation.x or 0.speed.');
export const id = z.string().min(1).max(255);
export const rowCount = z.int().min(1).max(100_000_000);
export const outputDir = name.optional().describe('The folder. Default: NT_RECORDINGS_DIR, else ./recordings.');

export const patterns = {
  regex: name.optional().describe('Matches anywhere in the name.'),
  wildcard: name.optional().describe('Matches the whole name. * also crosses /.'),
};
export const filters = { prefix: name.optional(), ...patterns };
export const selectors = {
  prefixes: z.array(name).max(100).optional().describe('Give at least one of prefixes, topics, regex and wildcard.'),
  topics: z.array(name).max(1000).optional(),
  ...patterns,
};
export const sampleInterval = z
  .number()
  .min(0)
  .max(86_400)
  .optional()
  .describe('Keep one sample a topic in this many seconds.');
export const thinning = {
  sample_interval: sampleInterval,
  change_only: z.number().min(0).max(1e9).optional().describe('Skip numeric changes at or below this.'),
};

export const sample = z.object({ time: number, value: anything });
export type Sample = z.output<typeof sample>;

const spread = z.object({ count: number, min: number.optional(), max: number.optional(), mean: number.optional() });
export const summary = spread.extend({
  last_value: anything.optional(),
  last_time: number.optional(),
  non_finite: number.optional(),
  fields: byTopic(spread).optional(),
  fields_truncated: flag.optional(),
  enabled: spread.optional(),
  disabled: spread.optional(),
});
export type Summary = z.output<typeof summary>;

export const clipping = { rows: number, total_rows: number, truncated: flag };

type Optional<Shape extends z.ZodRawShape> = { [Key in keyof Shape]: z.ZodOptional<Shape[Key]> };

/** A failure is a result with `error` in place of the rest. */
export function orError<Shape extends z.ZodRawShape>(shape: Shape): Optional<Shape & { error: z.ZodString }> {
  return z.object({ ...shape, error: text }).partial().shape as Optional<Shape & { error: z.ZodString }>;
}

export function live<Shape extends z.ZodRawShape>(
  shape: Shape,
): { connected: z.ZodBoolean } & Optional<Shape & { simulated: z.ZodBoolean; error: z.ZodString }> {
  return { connected: flag, ...orError({ ...shape, simulated: flag }) };
}
