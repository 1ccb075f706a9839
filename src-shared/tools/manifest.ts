// All that an MCP entry needs of the tools, as plain data. The build replaces this module with its value, so that an
// entry answers tools/list without first constructing every schema.
import { apiReference } from '../behaviors/reference';
import { API_RESOURCE_URI } from './behavior-tools';
import { TOOLS, TOOLSETS, type ToolName } from './catalog';
import type { ToolDefinition } from './definition';
import { listTool, type ListedTool } from './listing';

export type ManifestEntry = { listed: ListedTool } & Pick<ToolDefinition, 'textField' | 'imageField'>;

type Resource = Record<'uri' | 'name' | 'description' | 'mimeType' | 'text', string>;

export const MANIFEST: {
  tools: ManifestEntry[];
  toolsets: Record<string, readonly ToolName[]>;
  resources: Resource[];
} = {
  tools: TOOLSETS.all.map((name) => ({
    listed: listTool(name),
    textField: TOOLS[name].textField,
    imageField: TOOLS[name].imageField,
  })),
  toolsets: TOOLSETS,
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
