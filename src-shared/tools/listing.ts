import { TOOLS, type ToolName } from './catalog';
import type { Effect } from './definition';
import { inputSchemaOf, outputSchemaOf, type ObjectSchema } from './json-schema';
import { STOPS_OF_EVERY_ROBOT } from './stops';

interface Annotations {
  readOnlyHint: boolean;
  destructiveHint: boolean;
  idempotentHint: boolean;
  openWorldHint: boolean;
}

export type ListedTool = {
  name: ToolName;
  title: string;
  description: string;
  inputSchema: ObjectSchema;
  outputSchema: ObjectSchema;
  annotations: Annotations;
  _meta?: Record<string, unknown>;
};

function annotationsOf(effect: Effect): Annotations {
  return {
    readOnlyHint: effect === 'read',
    destructiveHint: effect === 'destroy' || effect === 'motion',
    idempotentHint: effect === 'read' || effect === 'adjust' || effect === 'stop',
    // A moving robot meets things that the server knows nothing about.
    openWorldHint: effect === 'motion',
  };
}

export function listTool(name: ToolName): ListedTool {
  const tool = TOOLS[name];
  return {
    name,
    title: tool.title,
    description: tool.description,
    inputSchema: inputSchemaOf(tool),
    outputSchema: outputSchemaOf(tool),
    annotations: annotationsOf(tool.effect),
    // Claude Code loads definitions on demand, and a stop must not wait for that.
    ...(STOPS_OF_EVERY_ROBOT.includes(name) && { _meta: { 'anthropic/alwaysLoad': true } }),
  };
}
