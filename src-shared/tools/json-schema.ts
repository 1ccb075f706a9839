import * as z from 'zod';
import type { ToolDefinition } from './definition';

/** The subset of JSON Schema that every host accepts. */
export type JsonSchema = {
  type?: 'object' | 'array' | 'string' | 'integer' | 'number' | 'boolean';
  description?: string;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  items?: JsonSchema;
  enum?: string[];
  default?: unknown;
  minimum?: number;
  maximum?: number;
  minItems?: number;
  maxItems?: number;
  minLength?: number;
  maxLength?: number;
};

export type ObjectSchema = JsonSchema & { type: 'object' };

const OUTPUT_KEYS = ['type', 'description', 'required', 'enum'];
const INPUT_KEYS = [...OUTPUT_KEYS, 'default', 'minimum', 'maximum', 'minItems', 'maxItems', 'minLength', 'maxLength'];

/** A union has no portable form, so it is listed as an untyped value with its description. */
function toSubset(full: z.core.JSONSchema._JSONSchema, keys: string[]): JsonSchema {
  if (typeof full === 'boolean') return {};
  const subset: JsonSchema = Object.fromEntries(Object.entries(full).filter(([key]) => keys.includes(key)));
  if (Array.isArray(full.type)) delete subset.type;
  if (full.items && !Array.isArray(full.items)) subset.items = toSubset(full.items, keys);
  if (full.properties) {
    const entries = Object.entries(full.properties).map(([name, property]) => [name, toSubset(property, keys)]);
    subset.properties = Object.fromEntries(entries);
  }
  return subset;
}

const inputSchemas = new WeakMap<ToolDefinition, ObjectSchema>();

export function inputSchemaOf(tool: ToolDefinition): ObjectSchema {
  const schema = inputSchemas.get(tool) ?? {
    ...toSubset(z.toJSONSchema(tool.input, { io: 'input' }), INPUT_KEYS),
    type: 'object',
  };
  inputSchemas.set(tool, schema);
  return schema;
}

/** Left open, so that results can gain fields. */
export function outputSchemaOf(tool: ToolDefinition): ObjectSchema {
  const schema = toSubset(z.toJSONSchema(tool.output), OUTPUT_KEYS);
  if (tool.imageField) {
    delete schema.properties?.[tool.imageField];
    schema.required = schema.required?.filter((name) => name !== tool.imageField);
  }
  return { ...schema, type: 'object' };
}

function describeRange(least: number | undefined, most: number | undefined): string {
  return least ? `${least} to ${most}` : `at most ${most}`;
}

/** The values that a schema allows, in words, for errors and for the reference. */
export function describeValues(schema: JsonSchema): string {
  if (schema.enum) return `one of ${schema.enum.join(', ')}`;
  switch (schema.type) {
    case 'boolean':
      return 'true or false';
    case 'integer':
    case 'number':
      if (schema.minimum === undefined) return 'a number';
      return `a ${schema.type === 'integer' ? 'whole ' : ''}number from ${schema.minimum} to ${schema.maximum}`;
    case 'array':
      return `a list of ${describeRange(schema.minItems, schema.maxItems)} items, each ${describeValues(schema.items ?? {})}`;
    case 'string':
      return `text of ${describeRange(schema.minLength, schema.maxLength)} characters`;
    case 'object': {
      const fields = Object.entries(schema.properties ?? {}).map(
        ([name, field]) => `${name} (${describeValues(field)})`,
      );
      return fields.length > 0 ? `an object with ${schema.required ? '' : 'any of '}${fields.join(', ')}` : 'an object';
    }
    default:
      return 'a value';
  }
}
