// Takes a run from its source to its end. A rehearsal shares the first part.
import { randomUUID } from 'node:crypto';
import { BEHAVIOR_RUN } from '#shared/activity';
import { methodNamed, type Method } from '#shared/behaviors/methods';
import type { RobotName } from '#shared/behaviors/robots';
import { invalidArgument } from '#shared/errors';
import type { Call, HubServices } from '#main/hub/device';
import { chooseRobot, firstRobotOf, robotsOf } from '#main/hub/offered-robots';
import type { Library } from './library';
import type { Run } from './run';
import type { Runs } from './runs';
import type { Pool } from './process/pool';
import { listenForPython } from './process/direct-line';
import type { PythonProcess } from './process/python-process';
import { ScriptDevices } from './script/devices';
import { checkProgram, toJob, type Job, type Program } from './script/program';
import { openPlots } from './script/robot-calls';
import { ScriptSession } from './script/session';
import type { Stubs } from './stubs';

const LONGEST_TITLE = 120;
/** With Python's start on a slow computer. Other checks wait behind this one. */
const CHECK_WAITS_MS = 45_000;

export interface Context {
  call: Call;
  services: HubServices;
  library: Library;
  pool: Pool;
  runs: Runs;
  stubs: Stubs;
}

export interface Order {
  source(): Promise<string>;
  arguments?: string;
  robot?: RobotName;
  timeout_seconds: number;
}

export function check(
  { call, library }: Context,
  python: PythonProcess,
  source: string,
  { isHelper = false, robots = robotsOf(call.client) } = {},
): Promise<Program> {
  return checkProgram(source, isHelper, {
    check(request) {
      const hung = setTimeout(() => python.end(), CHECK_WAITS_MS);
      return python.ask('check', request).finally(() => clearTimeout(hung));
    },
    read: (name) => library.read(name),
    rights: call.client,
    robots,
  });
}

/** The arguments that were given come first, since it may be cut. */
function titleOf({ name, isRehearsal }: Run, { entryPoint }: Program, job: Job): string {
  const defaults =
    entryPoint?.parameters.filter((one) => one.default !== undefined && !(one.name in job.arguments)) ?? [];
  const values = [...Object.entries(job.arguments), ...defaults.map((one) => [one.name, one.default] as const)];
  const words = [name, ...values.map(([key, value]) => `${key}=${JSON.stringify(value)}`)];
  return words.join(' ').slice(0, LONGEST_TITLE) + (isRehearsal ? ' (rehearsal)' : '');
}

export interface Prepared {
  python: PythonProcess;
  robot: RobotName;
  methods: Method[];
  job: Job;
  /** Of its log. */
  title: string;
}

export async function withPrepared(
  context: Context,
  run: Run,
  order: Order,
  work: (prepared: Prepared) => Promise<void>,
): Promise<void> {
  const { maxBehaviorSeconds } = context.services.settings();
  if (order.timeout_seconds > maxBehaviorSeconds) {
    throw invalidArgument(
      `timeout_seconds is ${order.timeout_seconds}, and the person allows ${maxBehaviorSeconds}. Give less, or ask the person.`,
    );
  }
  const { client } = context.call;
  // A script that names no robot may need none, as one for a micro:bit does.
  const robot = order.robot ? chooseRobot(client, order.robot) : firstRobotOf(client);
  const { signal } = run.stopper;
  return context.pool.forScript(async (python) => {
    // A run that is stopped gives up its place at once, so processes that are starting must not pile up.
    run.onStop(() => python.isStarting && python.end());
    const program = await check(context, python, await order.source(), { robots: [robot] });
    const job = toJob(program, order.arguments);
    const methods = program.methods.flatMap((name) => methodNamed(name) ?? []);
    const title = titleOf(run, program, job);
    if (!signal.aborted) await work({ python, robot, methods, job, title });
  });
}

export function performRun(context: Context, run: Run, order: Order): Promise<void> {
  const { call, services, runs } = context;
  return withPrepared(context, run, order, async ({ python, robot, methods, job, title }) => {
    const devices = new ScriptDevices(services, call, `behavior ${run.name}`, robot, runs.assertFree.bind(runs));
    run.devices = devices;
    run.onStop((note) => devices.stopper.abort(note));
    const [plots] = await Promise.all([
      openPlots(services, { id: run.id, title, isSimulated: () => devices.isSimulated }),
      devices.prepareFor(methods),
    ]).catch(async (error: unknown) => {
      await devices.leave();
      throw error;
    });
    const stage = { clock: services.clock, devices, plots, seed: randomUUID(), epochMs: Date.now() };
    const session = new ScriptSession(stage, order.timeout_seconds);
    run.tell = () => ({ simulated: devices.isSimulated || undefined, ...session.transcript });
    session.signal.addEventListener('abort', () => python.tell({ kind: 'halt', note: '' }));
    void session.converse(
      listenForPython(services.store.locate('run'), (to) => python.ask('run', to), session.signal),
      job,
    );
    run.started.resolve();
    const record = services.activity.begin(run.owner.name, BEHAVIOR_RUN, { name: run.name });
    await session.ended;
    const { state, error, note } = session.transcript;
    record(state === 'completed' ? 'ok' : state, error ?? note);
  });
}
