import * as z from 'zod';
import { WORLD_NAMES } from '../robot/world';
import { defineTool } from '../tools/definition';
import * as f from '../tools/fields';
import { LARGEST_SOURCE_BYTES } from './language';

export const API_RESOURCE_URI = 'robot-nxt-control://behavior-api';

const name = z.string().min(1).max(100).describe('A letter, then up to 63 letters, digits, _ or -.');
/** Line ends may double in length, so the byte limit is checked after they are normalised. */
const source = z
  .string()
  .max(2 * LARGEST_SOURCE_BYTES)
  .describe('Python with def run(robot), at most 64 KiB.');
const timeout = z.number().min(1).max(300).default(120);
const runId = z
  .string()
  .min(1)
  .max(64)
  .optional()
  .describe("Without it, this client's latest run, or else the latest of all.");

const validation = { valid: f.flag, entry_point: f.text, source_bytes: f.number, robot_methods: z.array(f.text) };

export const transcript = z.object({
  state: z.enum(['running', 'completed', 'failed', 'stopped', 'timeout']),
  elapsed_seconds: f.number,
  result: z.unknown(),
  /** Of the latest robot call, or of the error. */
  line: f.number.optional(),
  error: f.text.optional(),
  note: f.text.optional(),
  output: f.text,
  events: z.array(z.object({ operation: f.text, result: z.unknown() })),
  /** Says what was left out, if anything was. */
  truncated: f.text.optional(),
});
export type Transcript = z.output<typeof transcript>;

export const runReport = transcript.extend({
  ok: f.ok,
  reason: f.text.optional(),
  run_id: f.text,
  name: f.text,
  simulated: f.flag.optional(),
});
export type RunReport = z.output<typeof runReport>;

export const behaviorTools = {
  validate_behavior: defineTool({
    title: 'Check a behavior',
    description: `Check a Python script without running it. An invalid one is an error that lists every problem. It defines run(robot), uses no imports, and calls methods such as robot.drive_distance(20), robot.read_sensor(4, "ultrasonic")["value"] and robot.sleep(1). The resource ${API_RESOURCE_URI} lists them all.`,
    effect: 'read',
    input: { source },
    output: validation,
  }),
  submit_behavior: defineTool({
    title: 'Save a behavior',
    description: 'Check a script and save it under a name. A version that it replaces is kept.',
    effect: 'destroy',
    input: { name, source },
    output: { ok: f.ok, name: f.text, ...validation, previous_version: f.text.optional() },
  }),
  list_behaviors: defineTool({
    title: 'List behaviors',
    description: 'List the saved behaviors. The examples among them show how scripts are written.',
    effect: 'read',
    input: {},
    output: { behaviors: z.array(f.text), folder: f.text },
  }),
  get_behavior: defineTool({
    title: 'Read a behavior',
    description: "Read a saved behavior's source.",
    effect: 'read',
    input: { name },
    output: { name: f.text, source: f.text },
  }),
  delete_behavior: defineTool({
    title: 'Delete a behavior',
    description: 'Delete a saved behavior. Its last version is kept in the file that previous_version names.',
    effect: 'destroy',
    input: { name },
    output: { ok: f.ok, name: f.text, previous_version: f.text },
  }),
  rehearse_behavior: defineTool({
    title: 'Rehearse a behavior',
    description:
      'Run a script on a private simulator, much faster than real time, and get its outcome, collisions and a picture of the path. No real brick is touched. Give name or source. The robot has wheels B (left) and C, touch on 1, light on 2, color on 3 and ultrasonic on 4.',
    effect: 'read',
    endsAtStop: true,
    input: {
      name: name.optional(),
      source: source.optional(),
      world: z.enum(WORLD_NAMES).default('default'),
      timeout_seconds: timeout,
    },
    output: {
      ok: f.ok,
      ...transcript.shape,
      collisions: f.number,
      path_length_cm: f.number,
      pose: z.object({ x_cm: f.number, y_cm: f.number, heading_degrees: f.number }),
      simulated: f.flag,
      png_base64: f.text,
    },
    imageField: 'png_base64',
  }),
  run_behavior: defineTool({
    title: 'Run a behavior',
    description:
      'Run a saved behavior on the brick. Its motors stop when it ends. For one that may take over 50 s, pass wait=false and follow it with behavior_status.',
    effect: 'motion',
    input: { name, timeout_seconds: timeout, wait: f.flag.default(true) },
    output: runReport.shape,
  }),
  behavior_status: defineTool({
    title: 'Follow a behavior',
    description: 'Read the state, output and events of a run, also after it has ended or its call was given up.',
    effect: 'read',
    input: {
      run_id: runId,
      wait_seconds: z.number().min(0).max(50).default(0).describe('Wait this long for it to end.'),
    },
    output: runReport.shape,
  }),
  stop_behavior: defineTool({
    title: 'Stop a behavior',
    description: 'End a run and stop its motors.',
    effect: 'stop',
    stops: 'part',
    input: { run_id: runId },
    output: runReport.shape,
  }),
};

/** `base` is the saved text that the draft started from, and is absent for a file that was never saved. */
export const draft = z.object({ text: f.text, base: f.text.optional() });
export type Draft = z.output<typeof draft>;

/** The window's own. They are in no toolset, and hosts are refused. */
export const editorTools = {
  editor_save: defineTool({
    title: 'Save from the editor',
    description: 'Save a script, valid or not.',
    effect: 'destroy',
    input: { name, source },
    output: {},
    isPersonOnly: true,
  }),
  editor_rename: defineTool({
    title: 'Rename a behavior',
    description: 'Rename a saved script.',
    effect: 'adjust',
    input: { name, new_name: name },
    output: {},
    isPersonOnly: true,
  }),
  editor_drafts: defineTool({
    title: 'Read the drafts',
    description: 'Read all unsaved text.',
    effect: 'read',
    input: {},
    output: { drafts: z.record(f.text, draft) },
    isPersonOnly: true,
  }),
  editor_keep_draft: defineTool({
    title: 'Keep a draft',
    description: 'Store unsaved text, or without any, drop the draft.',
    effect: 'adjust',
    input: { name, text: z.string().max(400_000).optional(), base: source.optional() },
    output: {},
    isPersonOnly: true,
  }),
};

/** The behavior that runs, or that ran last. */
export type RunView = Omit<RunReport, 'events'> & { owner: string };
