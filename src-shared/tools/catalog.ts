import type * as z from 'zod';
import { behaviorTools } from './behavior-tools';
import { NXT_CORE_TOOLS, nxtTools } from './nxt';
import { CORE_TOOLS } from './core';
import { ev3Tools, ev3WindowTools } from './ev3';
import { microbitTools, microbitWindowTools } from './microbit';
import { networktablesTools, networktablesWindowTools } from './networktables';
import { siemensNxTools, siemensNxWindowTools } from './siemens-nx';

/** Every tool, by the device that runs it. */
export const DEVICE_TOOLS = {
  ...CORE_TOOLS,
  ev3: { ...ev3Tools, ...ev3WindowTools },
  microbit: { ...microbitTools, ...microbitWindowTools },
  networktables: { ...networktablesTools, ...networktablesWindowTools },
  'siemens-nx': { ...siemensNxTools, ...siemensNxWindowTools },
};
export type DeviceName = keyof typeof DEVICE_TOOLS;

export const TOOLS = {
  ...DEVICE_TOOLS.nxt,
  ...DEVICE_TOOLS.behaviors,
  ...DEVICE_TOOLS.ev3,
  ...DEVICE_TOOLS.microbit,
  ...DEVICE_TOOLS.networktables,
  ...DEVICE_TOOLS['siemens-nx'],
};
export type ToolName = keyof typeof TOOLS;

/** What a caller writes, what the handler gets, and what it returns. */
export type ToolInput<Name extends ToolName> = z.input<(typeof TOOLS)[Name]['input']>;
export type ToolArguments<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['input']>;
export type ToolOutput<Name extends ToolName> = z.output<(typeof TOOLS)[Name]['output']>;

export function isToolName(name: string): name is ToolName {
  return Object.hasOwn(TOOLS, name);
}

export const DEVICE_NAMES = Object.keys(DEVICE_TOOLS) as DeviceName[];

export function deviceOf(tool: ToolName): DeviceName {
  return DEVICE_NAMES.find((device) => Object.hasOwn(DEVICE_TOOLS[device], tool)) as DeviceName;
}

const namesOf = (tools: object): ToolName[] => Object.keys(tools).filter(isToolName);

const NXT_TOOLSET = namesOf({ ...nxtTools, ...behaviorTools });

const ADD_ON_TOOLSETS = {
  ev3: namesOf(ev3Tools),
  microbit: namesOf(microbitTools),
  networktables: namesOf(networktablesTools),
  'siemens-nx': namesOf(siemensNxTools),
};
export const TOOLSETS = {
  nxt: NXT_TOOLSET,
  'nxt-core': NXT_CORE_TOOLS,
  ...ADD_ON_TOOLSETS,
  all: [...NXT_TOOLSET, ...Object.values(ADD_ON_TOOLSETS).flat()],
};
