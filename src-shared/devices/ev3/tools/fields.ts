import * as z from 'zod';
import { defineTool } from '../../../tools/definition';
import { flag, text } from '../../../tools/fields';
import { EV3_MOTOR_PORTS } from '../ports';

export * from '../../../tools/fields';
export const motorPort = z.enum(EV3_MOTOR_PORTS);

/** Every result says whether it is a dry run. */
export const dryRunFields = { dry_run: flag, simulated: flag.optional(), note: text.optional() };

/** What a dry run would have sent to the brick. */
export const program = text.optional();

export const ev3Tool: typeof defineTool = (tool) =>
  defineTool({ ...tool, output: { ...tool.output, ...dryRunFields } });
