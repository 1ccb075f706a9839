import * as z from 'zod';
import { defineTool } from '../../../tools/definition';
import { PINS, PROGRAMS } from '../board';

/** Every result may say that it comes from the simulator. */
export const microbitTool: typeof defineTool = (tool) =>
  defineTool({ ...tool, output: { ...tool.output, simulated: z.boolean().optional() } });

const PIN_LIST = PINS.join(', ');

export const pin = z
  .int()
  .min(0)
  .max(16)
  .refine((number) => PINS.includes(number), `must be one of the free pins ${PIN_LIST}`)
  .describe(`One of ${PIN_LIST}.`);
export const timestamp = z.number().describe('Milliseconds since the board started.');
export const note = z.string().optional();

export const status = {
  port: z.string(),
  program: z.enum(PROGRAMS).describe('basic has only the five tools without a prefix. With none, no tool works.'),
  model: z.string().optional(),
  pins_on: z.array(z.object({ pin: z.number(), power: z.number(), owner: z.string() })),
  note,
};
