// All that an MCP entry needs of the tools, as plain data. The build replaces this module with its value, so that an
// entry answers tools/list without first constructing every schema.
import { TOOLS, TOOLSETS, type ToolName } from './catalog';
import type { ToolDefinition } from './definition';
import { listTool, type ListedTool } from './listing';

export type ManifestEntry = { listed: ListedTool } & Pick<ToolDefinition, 'textField' | 'imageField'>;

export const MANIFEST: { tools: ManifestEntry[]; toolsets: Record<string, readonly ToolName[]> } = {
  tools: TOOLSETS.all.map((name) => ({
    listed: listTool(name),
    textField: TOOLS[name].textField,
    imageField: TOOLS[name].imageField,
  })),
  toolsets: TOOLSETS,
};
