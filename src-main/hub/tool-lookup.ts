// The core's tools are at hand. The rest of the catalog is loaded by the first question about it.
import type { DeviceName } from '#shared/tools/catalog';
import { CORE_TOOLS } from '#shared/tools/core';
import type { ToolDefinition } from '#shared/tools/definition';

type ByDevice = Record<string, Record<string, ToolDefinition>>;

export interface FoundTool {
  device: DeviceName;
  tool: ToolDefinition;
}

let known: ByDevice = CORE_TOOLS;

export async function loadCatalog(): Promise<void> {
  known = (await import('#shared/tools/catalog')).DEVICE_TOOLS;
}

/** Among those that are loaded. */
export function findTool(name: string): FoundTool | undefined {
  const [device, tools] = Object.entries(known).find(([, own]) => Object.hasOwn(own, name)) ?? [];
  const tool = tools?.[name];
  return tool && { device: device as DeviceName, tool };
}

export async function toolsOf(device: string): Promise<Record<string, ToolDefinition>> {
  if (!Object.hasOwn(known, device)) await loadCatalog();
  return (Object.hasOwn(known, device) && known[device]) || {};
}
