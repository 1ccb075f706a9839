// All that an MCP entry needs of the tools, as plain data. The build replaces this module with its value, so that an
// entry answers tools/list without first constructing every schema.
import { ADD_ON_NAMES, ADD_ONS } from '../add-ons';
import { apiReference } from '../behaviors/reference';
import { API_RESOURCE_URI } from './behavior-tools';
import { deviceOf, TOOLS, TOOLSETS, type DeviceName, type ToolName } from './catalog';
import type { ToolDefinition } from './definition';
import { listTool, type ListedTool } from './listing';

export type ManifestEntry = Pick<ToolDefinition, 'effect' | 'textField' | 'imageField'> & {
  listed: ListedTool;
  device: DeviceName;
};

type Resource = Record<'uri' | 'name' | 'description' | 'mimeType' | 'text', string>;

const NXT_INSTRUCTIONS = [
  'These tools drive a LEGO NXT robot. Its motors are real unless a result says simulated: true.',
  'Begin with query_all_state. Use low power, and moves that end by themselves. emergency_stop works at any time.',
  'A motion that ends early is a normal result with ok: false and a reason: check it before the next step.',
  'Motor amounts are degrees of the shaft; drive_distance and turn_in_place move the whole robot.',
].join(' ');

export const MANIFEST: {
  /** By name, in listing order. */
  tools: Record<string, ManifestEntry>;
  toolsets: Record<string, readonly ToolName[]>;
  /** By toolset. */
  instructions: Record<string, string>;
  resources: Resource[];
} = {
  tools: Object.fromEntries(
    TOOLSETS.all.map((name) => {
      const { effect, textField, imageField } = TOOLS[name];
      return [name, { listed: listTool(name), device: deviceOf(name), effect, textField, imageField }];
    }),
  ),
  toolsets: TOOLSETS,
  instructions: {
    nxt: NXT_INSTRUCTIONS,
    ...Object.fromEntries(ADD_ON_NAMES.map((name) => [name, ADD_ONS[name].instructions])),
  },
  resources: [
    {
      uri: API_RESOURCE_URI,
      name: 'behavior-api',
      description: 'How to write a Python behavior: the language, and every method of robot.',
      mimeType: 'text/markdown',
      text: apiReference(),
    },
  ],
};
