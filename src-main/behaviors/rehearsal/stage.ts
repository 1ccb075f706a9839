// A private hub and simulator in virtual time, on a thread of their own. It has no way to a real brick.
import { parentPort, type MessagePort } from 'node:worker_threads';
import { MAIN_DEVICE, type ToolOutput } from '#shared/catalog';
import { roundTo } from '#shared/numbers';
import type { WorldName } from '#shared/robot/world';
import type { Limits } from '#shared/settings';
import type { DeviceLoaders } from '#main/hub/device';
import { Hub } from '#main/hub/hub';
import { sleep } from '#main/platform/clock';
import { SETTINGS_FILE } from '#main/platform/home';
import { memoryStore } from '#main/platform/store';
import { VirtualClock } from '#main/platform/virtual-clock';
import { distanceBetween } from '#main/robot/world/geometry';
import type { SimulatedRobot } from '#main/robot/world/simulated-robot';
import { ScriptSession } from '../script-session';
import { drawJourney, type Journey } from './picture';

/** With the firmware's own millisecond, the 3 ms that a command takes on real USB. */
const LATENCY_MS = 1;
const PATH_EVERY_MS = 20;
const COMING_TO_REST_MS = 500;
/** Computing takes no virtual time, so a loop without robot calls needs a limit in real time. */
const MOST_REAL_SECONDS = { betweenCalls: 5, inAll: 40 };

export interface RehearsalRequest {
  port: MessagePort;
  signals: Int32Array;
  world: WorldName;
  timeoutSeconds: number;
  limits: Limits;
}

/** A device that has only simulators, and the one of them that a rehearsal uses. */
export interface SimulatedStage {
  devices: DeviceLoaders;
  /** The variables that lead a client to it. */
  env: Record<string, string>;
  robot: () => SimulatedRobot;
}

export type SetStage = (world: WorldName, latencyMs: number) => SimulatedStage;

export type RehearsalResult = ToolOutput<'rehearse_behavior'>;

async function rehearse(
  setStage: SetStage,
  { port, signals, world, timeoutSeconds, limits }: RehearsalRequest,
): Promise<RehearsalResult> {
  const clock = new VirtualClock();
  const store = memoryStore();
  await store.write(SETTINGS_FILE, JSON.stringify(limits));
  const stage = setStage(world, LATENCY_MS);
  const hub = await Hub.open({ clock, store, devices: stage.devices });
  // Loading takes real time, during which virtual time would run away.
  await Promise.all([hub.device(MAIN_DEVICE), hub.device('logs')]);
  const actor = hub.createActor('the rehearsal', stage.env);

  const journey: Journey = { world: stage.robot().world, path: [], collisions: [] };
  const follow = (): void => {
    const robot = stage.robot();
    if (robot.pose !== journey.path.at(-1)) journey.path.push(robot.pose);
    while (journey.collisions.length < robot.collisions) journey.collisions.push(robot.pose);
    clock.after(PATH_EVERY_MS, follow);
  };
  follow();

  let passing: Promise<unknown> = Promise.resolve();
  const giveUp = (seconds: number, why: string): NodeJS.Timeout =>
    setTimeout(() => session.end({ state: 'timeout', note: `It computed for ${seconds} s ${why}` }), seconds * 1000);
  const silence = giveUp(MOST_REAL_SECONDS.betweenCalls, 'without a robot call, so it is probably in an endless loop.');
  const overall = giveUp(MOST_REAL_SECONDS.inAll, 'in all, which is the most for a rehearsal.');
  const pace = <T>(answer: Promise<T>): Promise<T> => {
    silence.refresh();
    // Every call takes some time, or a loop that only asks for the time would never see it pass.
    const paced = clock.run(Promise.all([answer, sleep(clock, LATENCY_MS)])).then(([reply]) => reply);
    passing = paced;
    return paced;
  };
  const session = new ScriptSession(port, signals, { clock, ...actor, pace }, timeoutSeconds);
  await session.ended;
  for (const timer of [silence, overall]) clearTimeout(timer);
  await passing;
  await clock.advance(COMING_TO_REST_MS);

  const { transcript } = session;
  const { x, y, heading } = stage.robot().pose;
  return {
    ok: transcript.state === 'completed',
    ...transcript,
    collisions: journey.collisions.length,
    path_length_cm: roundTo(
      journey.path.reduce((sum, pose, index) => sum + distanceBetween(pose, journey.path[index - 1] ?? pose), 0),
      1,
    ),
    pose: { x_cm: roundTo(x, 1), y_cm: roundTo(y, 1), heading_degrees: roundTo(heading, 1) },
    simulated: true,
    png_base64: await drawJourney(journey),
  };
}

export function serveRehearsals(setStage: SetStage): void {
  // Polling a sensor meets thousands of refusals, whose stack traces nobody reads.
  Error.stackTraceLimit = 0;
  parentPort?.on(
    'message',
    (request: RehearsalRequest) => void rehearse(setStage, request).then((result) => parentPort?.postMessage(result)),
  );
}
