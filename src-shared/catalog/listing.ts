// All that an MCP entry needs of the tools, as plain data. The build replaces this module with its value, so that an
// entry answers tools/list without first constructing every schema.
import { apiReference } from '../behaviors/reference';
import { API_RESOURCE_URI } from '../behaviors/tools';
import type { ToolDefinition } from '../tools/definition';
import { ADD_ON_NAMES, MANIFESTS, deviceOf, TOOLS, TOOLSETS, MAIN_DEVICE, type DeviceName, type ToolName } from '.';
import { listTool, type ListedTool } from './list-tool';

export type ListingEntry = Pick<ToolDefinition, 'effect' | 'stops' | 'textField' | 'imageField'> & {
  listed: ListedTool;
  device: DeviceName;
};

type Resource = Record<'uri' | 'name' | 'description' | 'mimeType' | 'text', string>;

export const LISTING: {
  /** By name, in listing order. */
  tools: Record<string, ListingEntry>;
  toolsets: Record<string, readonly ToolName[]>;
  defaultToolset: string;
  /** Those of the one list, with their instructions. */
  devices: { name: DeviceName; instructions?: string }[];
  resources: Resource[];
} = {
  tools: Object.fromEntries(
    TOOLSETS.all.map((name) => {
      const { effect, stops, textField, imageField } = TOOLS[name];
      return [name, { listed: listTool(name), device: deviceOf(name), effect, stops, textField, imageField }];
    }),
  ),
  toolsets: TOOLSETS,
  defaultToolset: MAIN_DEVICE,
  devices: ([MAIN_DEVICE, ...ADD_ON_NAMES] as const).map((name) => ({
    name,
    instructions: MANIFESTS[name].instructions,
  })),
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
