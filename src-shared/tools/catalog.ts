import type * as z from 'zod';
import { behaviorTools, editorTools } from './behavior-tools';
import { NXT_CORE_TOOLS, nxtTools } from './nxt';
import { windowTools } from './nxt/window-tools';

/** Every tool, by the device that runs it. */
export const DEVICE_TOOLS = { nxt: { ...nxtTools, ...windowTools }, behaviors: { ...behaviorTools, ...editorTools } };
export type DeviceName = keyof typeof DEVICE_TOOLS;

export const TOOLS = { ...DEVICE_TOOLS.nxt, ...DEVICE_TOOLS.behaviors };
export type ToolName = keyof typeof TOOLS;

/** What a caller writes, what the handler gets, and what it returns. */
export type ToolInput<Name extends ToolName> = z.input<(typeof TOOLS)[Name]['input']>;
export type ToolArguments<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['input']>;
export type ToolOutput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['output']>;

export function isToolName(name: string): name is ToolName {
  return Object.hasOwn(TOOLS, name);
}

export const DEVICE_NAMES = Object.keys(DEVICE_TOOLS).filter((name): name is DeviceName => name in DEVICE_TOOLS);

export function deviceOf(tool: ToolName): DeviceName {
  const device = DEVICE_NAMES.find((name) => tool in DEVICE_TOOLS[name]);
  if (!device) throw new Error(`${tool} belongs to no device`);
  return device;
}

const namesOf = (tools: object): ToolName[] => Object.keys(tools).filter(isToolName);

const NXT_TOOLSET = namesOf({ ...nxtTools, ...behaviorTools });

export const TOOLSETS = { nxt: NXT_TOOLSET, 'nxt-core': NXT_CORE_TOOLS, all: NXT_TOOLSET };
