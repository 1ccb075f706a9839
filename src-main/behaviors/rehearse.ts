// Takes a rehearsal from its source to its end, once on a perfect floor or many times on varied ones.
import { availableParallelism } from 'node:os';
import type { RunReport, Track } from '#shared/behaviors/report';
import { MAIN_DEVICE } from '#shared/catalog';
import { noteOf } from '#shared/notes';
import { percentile } from '#shared/numbers';
import type { RobotShape } from '#shared/robot/world';
import { limitsSchema } from '#shared/settings';
import { readNamedWorld, withPicture } from '#main/robot/world/library';
import { chooseStart } from '#main/robot/world/room';
import { Terrain } from '#main/robot/world/terrain';
import { robotsOf } from '#main/hub/offered-robots';
import { withPrepared, type Context, type Order, type Prepared } from './perform';
import type { PythonProcess } from './process/python-process';
import type { RehearsalRequest, RehearsalResult } from './rehearsal/stage';
import type { Run } from './run';

/** A rehearsal's own process ends it. This is for one that has hung. */
const HALT_WAITS_MS = 5000;
const MOST_PROCESSES = 4;
const FIRST_SEED = 1;
/** Many hosts give up on a call after 60 s. */
const HOST_STARTS_RUNS_FOR_MS = 40_000;

export interface RehearsalOrder extends Order {
  world: string;
  start?: string;
  runs: number;
  seed?: number;
  breakpoints?: number[];
}

/** What is too long for a report. */
export interface Pictures {
  png_base64?: string;
  tracks?: Track[];
  shape?: RobotShape;
}

async function describeRobots(
  { call, services }: Context,
  { robot, methods, job }: Prepared,
): Promise<RehearsalRequest['descriptions']> {
  const mayUse = (name: string): boolean =>
    name === robot ||
    name === MAIN_DEVICE ||
    methods.some(({ device }) => device === name) ||
    Object.keys(job.helpers).length > 0;
  const descriptions: RehearsalRequest['descriptions'] = {};
  for (const name of robotsOf(call.client).filter(mayUse))
    descriptions[name] = await (await services.device(name)).describeRobot?.(call.client);
  return descriptions;
}

async function rehearseOnce(run: Run, python: PythonProcess, request: RehearsalRequest): Promise<RehearsalResult> {
  let [count, hung]: [number, NodeJS.Timeout?] = [0];
  python.onPause = (paused) => (run.paused = { ...paused, count: ++count, python });
  const rehearsing = python.ask('rehearse', request);
  const stopListening = run.onStop((note) => {
    python.tell({ kind: 'halt', note });
    hung = setTimeout(() => python.end(), HALT_WAITS_MS);
  });
  return rehearsing.finally(() => {
    stopListening();
    clearTimeout(hung);
    run.paused = undefined;
  });
}

/** An error is worse than a missed goal, and that than a collision. Among equals, the one that ended furthest from the rest. */
function worstOf(results: RehearsalResult[]): RehearsalResult | undefined {
  const [x, y] = (['x_cm', 'y_cm'] as const).map((axis) =>
    percentile(
      results.map(({ pose }) => pose[axis]),
      0.5,
    ),
  );
  const badness = ({ state, goals_reached = [], collisions, pose, seed = 0 }: RehearsalResult): number[] => [
    Number(state === 'failed'),
    -goals_reached.length,
    collisions,
    Number(state !== 'completed'),
    Math.hypot(pose.x_cm - (x ?? 0), pose.y_cm - (y ?? 0)),
    -seed,
  ];
  return results.toSorted(
    (a, b) =>
      badness(b)
        .map((part, index) => part - (badness(a)[index] ?? 0))
        .find(Boolean) ?? 0,
  )[0];
}

/** In the order of their seeds. */
async function rehearseMany(
  { call, pool }: Context,
  run: Run,
  python: PythonProcess,
  request: RehearsalRequest,
  runs: number,
): Promise<RehearsalResult[]> {
  const seeds = Array.from({ length: runs }, (_, index) => (request.seed ?? FIRST_SEED) + index);
  const end = call.client.role === 'host' ? performance.now() + HOST_STARTS_RUNS_FOR_MS : Infinity;
  const results: RehearsalResult[] = [];
  call.describeProgress(() => `${run.name} has rehearsed ${results.length} of ${runs} runs`);
  const unlogged = { ...request, job: { ...request.job, breakpoints: [] }, log: { ...request.log, home: undefined } };
  const work = async (worker: PythonProcess): Promise<void> => {
    while (seeds.length > 0 && !run.stopper.signal.aborted && performance.now() < end)
      results.push(await rehearseOnce(run, worker, { ...unlogged, seed: seeds.shift() }));
  };
  const helpers = Array.from({ length: Math.min(runs, availableParallelism(), MOST_PROCESSES) - 1 }, () =>
    pool.forScript(work),
  );
  // No process is given back while it still works.
  for (const outcome of await Promise.allSettled([work(python), ...helpers]))
    if (outcome.status === 'rejected') throw outcome.reason;
  return results.toSorted((a, b) => (a.seed ?? 0) - (b.seed ?? 0));
}

function summaryOf(results: RehearsalResult[], worst_seed: number): RunReport['runs'] {
  const count = (holds: (result: RehearsalResult) => unknown): number => results.filter(holds).length;
  return {
    count: results.length,
    completed: count(({ state }) => state === 'completed'),
    collided: count(({ collisions }) => collisions),
    reached_goal: results[0]?.goals_reached && count(({ track }) => track.hasReachedGoal),
    worst_seed,
  };
}

export async function performRehearsal(
  context: Context,
  run: Run,
  order: RehearsalOrder,
  pictures: Pictures,
): Promise<void> {
  const { call, services } = context;
  const loaded = await readNamedWorld(services.store, order.world);
  // Mistakes in the start and the picture are told with their own codes.
  chooseStart(new Terrain(await withPicture(loaded)), order.start);
  return withPrepared(context, run, order, async (prepared) => {
    const { python, robot, job, title } = prepared;
    const request: RehearsalRequest = {
      job: { ...job, breakpoints: order.runs > 1 ? [] : order.breakpoints },
      log: { id: run.id, title, home: services.store.locate('') },
      tools: call.client.tools,
      limits: limitsSchema.parse(services.settings()),
      descriptions: await describeRobots(context, prepared),
      robot,
      loaded,
      start: order.start,
      seed: order.seed,
      otherPaths: [],
      timeoutSeconds: order.timeout_seconds,
    };
    const many = order.runs > 1 ? await rehearseMany(context, run, python, request, order.runs) : [];
    if (order.runs > 1 && run.stopper.signal.aborted) return;
    // The worst is played again, this time with its logs and a picture.
    const seed = worstOf(many)?.seed ?? order.seed;
    const otherPaths = many.map(({ track }) => track.moments.map(([, x, y]) => ({ x, y })));
    const { png_base64, track, shape, state, error, line, note, ...rest } = await rehearseOnce(run, python, {
      ...request,
      seed,
      otherPaths,
    });
    const shortfall =
      many.length > 0 && many.length < order.runs ? `There was time for only ${many.length} runs.` : undefined;
    const runs = many.length > 0 ? summaryOf(many, seed ?? FIRST_SEED) : undefined;
    run.tell = () => ({
      state,
      runs,
      error,
      line,
      note: noteOf(note, shortfall),
      ...rest,
    });
    const tracks = many.length > 0 ? many.map((one) => one.track) : [track];
    Object.assign(pictures, { png_base64, shape, tracks });
    call.show?.({ kind: 'replay', world: loaded.world, shape, tracks, source: job.source });
  });
}
