// The methods of `robot` in a script. All but two are tools, whose definitions give their parameters and limits.
import * as z from 'zod';
import { nxtTools } from '../devices/nxt/tools';
import { logTools } from '../telemetry/tools';
import { parseArguments } from '../tools/arguments';
import { defineTool, type ToolDefinition } from '../tools/definition';
import { describeValues, inputSchemaOf } from '../tools/json-schema';

const SCRIPT_TOOLS = { ...nxtTools, ...logTools };
type ScriptTool = keyof typeof SCRIPT_TOOLS;

interface Source {
  /** By default, the tool of the method's name. */
  tool?: ScriptTool;
  /** The first parameters, where their order is not the tool's. */
  order?: string[];
  /** Tool arguments that have another name here. */
  renamed?: Record<string, string>;
  defaults?: Record<string, unknown>;
  /** Whether a result with `ok: false` ends the script. */
  raises?: boolean;
}

const UNTIL = ['sensor_port', 'condition', 'sensor_type', 'threshold', 'max_ticks', 'timeout_seconds'];
const UNTIL_DEFAULTS = { sensor_type: 'touch', timeout_seconds: 20 };

const SOURCES: Record<string, Source> = {
  drive_distance: { raises: true },
  turn_in_place: { raises: true },
  drive_arc: { raises: true },
  drive_to: { raises: true },
  set_joint: {},
  move_joint: { raises: true },
  home_joint: { raises: true },
  motor_for_ticks: { tool: 'move_motor_relative', renamed: { degrees: 'ticks' }, raises: true },
  motor_to: { tool: 'move_motor_absolute', raises: true },
  motors_relative: { tool: 'move_motors_relative', raises: true },
  motors_absolute: { tool: 'move_motors_absolute', raises: true },
  motor_until: {
    tool: 'run_motor_until_sensor',
    order: ['port', 'power', ...UNTIL],
    defaults: UNTIL_DEFAULTS,
    raises: true,
  },
  motors_until: {
    tool: 'run_motors_until_sensor',
    order: ['ports', 'powers', ...UNTIL],
    defaults: UNTIL_DEFAULTS,
    raises: true,
  },
  run_motor: {},
  run_motors: {},
  drive_sync: {},
  wait_motors: { raises: true },
  stop_motor: {},
  stop_motors: {},
  motor_position: {},
  motor_state: {},
  zero_motor_position: {},
  robot_pose: {},
  get_robot_profile: {},
  configure_sensor: { tool: 'read_sensor' },
  read_sensor: {},
  read_sensor_raw: {},
  zero_sensor_reference: {},
  read_sensor_relative: {},
  wait_sensor: { raises: true },
  sensor_stream: {},
  state: { tool: 'query_all_state' },
  log_start: {},
  log_status: {},
  log_stop: {},
  log_export: {},
  log_summary: {},
  play_tone: {},
  play_sound_file: {},
  stop_sound: {},
  nxt_display_text: {},
  nxt_screenshot: { defaults: { include_rows: true } },
  nxt_buttons: {},
};

const OWN_METHODS = {
  sleep: defineTool({
    title: 'Sleep',
    description: 'Wait. Motors that are running keep running.',
    effect: 'read',
    input: { seconds: z.number().min(0).max(30) },
    output: {},
  }),
  time: defineTool({
    title: 'Time',
    description: 'The seconds since the script started, as a number.',
    effect: 'read',
    input: {},
    output: {},
  }),
};

export interface Parameter {
  name: string;
  /** Its name for the tool. */
  argument: string;
  required: boolean;
  default?: unknown;
  /** What it may be, in words. */
  values: string;
}

export interface Method {
  name: string;
  /** Absent for `sleep` and `time`. */
  tool?: ScriptTool;
  definition: ToolDefinition;
  parameters: Parameter[];
  raises: boolean;
}

function toMethod(
  name: string,
  definition: ToolDefinition,
  { tool, order = [], renamed = {}, defaults = {}, raises = false }: Source,
): Method {
  const { properties = {}, required = [] } = inputSchemaOf(definition);
  const parameters = [...new Set([...order, ...Object.keys(properties)])].map((argument) => ({
    name: renamed[argument] ?? argument,
    argument,
    required: required.includes(argument) && !(argument in defaults),
    default: defaults[argument] ?? properties[argument]?.default,
    values: describeValues(properties[argument] ?? {}),
  }));
  return { name, tool, definition, parameters, raises };
}

export const METHODS: Method[] = [
  ...Object.entries(SOURCES).map(([name, source]) => {
    const tool = source.tool ?? (name as ScriptTool);
    return toMethod(name, SCRIPT_TOOLS[tool], { ...source, tool });
  }),
  ...Object.entries(OWN_METHODS).map(([name, definition]) => toMethod(name, definition, {})),
];

export function methodNamed(name: string): Method | undefined {
  return METHODS.find((method) => method.name === name);
}

/** From the script's names to the tool's, with the method's defaults. */
export function toToolArguments({ parameters }: Method, given: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    parameters.map((parameter) => [parameter.argument, given[parameter.name] ?? parameter.default]),
  );
}

/** Throws INVALID_ARGUMENT if the tool would refuse this value, whatever the other arguments are. */
export function checkArgument({ name, definition, parameters }: Method, parameter: string, value: unknown): void {
  const { argument = '' } = parameters.find((candidate) => candidate.name === parameter) ?? {};
  const key = `${name}.${parameter}`;
  const alone = singleArgumentTools.get(key) ?? {
    ...definition,
    input: z.object({ [parameter]: definition.input.shape[argument] }),
  };
  singleArgumentTools.set(key, alone);
  parseArguments(name, alone, { [parameter]: value });
}

const singleArgumentTools = new Map<string, ToolDefinition>();
