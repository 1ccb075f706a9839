import type * as z from 'zod';
import type { Channel } from '../channels';
import type { ToolDefinition } from './definition';

/** All that is known of a device before its code is loaded. */
export interface DeviceManifest {
  label: string;
  /** For the MCP server's instructions. */
  instructions?: string;
  /** Its toolset, which has its name, in listing order. */
  tools: Record<string, ToolDefinition>;
  /** Those that are in no toolset, such as the window's. */
  unlistedTools: Record<string, ToolDefinition>;
  /** Shorter toolsets, by name. */
  subsets?: Record<string, readonly string[]>;
  /** Given if scripts have its tools as methods. A robot can also take the methods that are the main device's. */
  scripts?: { leftOut: readonly string[]; isRobot?: true };
  /** The person's choices, which are kept in the home as `<name>.json`. The schema gives defaults for `{}`. */
  settings?: { version: number; schema: z.ZodType<object>; mayBeBlank?: boolean };
  /** `name` is what follows the device's name and a colon. The main device's channels have no such prefix. */
  describeChannel?(name: string): Omit<Channel, 'name'> | undefined;
  /** Whether these variables name a robot that can move without a hub. STOP and `doctor` then reach for it. */
  mayMoveAlone?(env: Record<string, string>): boolean;
  /** Only its type counts: what the window gets of the device in every frame. */
  view: object | undefined;
}

export const viewOfType = <View extends object>(): View | undefined => undefined;
