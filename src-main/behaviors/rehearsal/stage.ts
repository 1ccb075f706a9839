// A private hub and simulator in virtual time, on a thread of their own. It has no way to a real brick.
import { parentPort, type MessagePort } from 'node:worker_threads';
import { RobotError } from '#shared/errors';
import type { WorldName } from '#shared/nxt/connection';
import { SIMULATED_SENSORS } from '#shared/nxt/world';
import { roundTo } from '#shared/numbers';
import type { Limits } from '#shared/settings';
import type { ToolOutput } from '#shared/tools/catalog';
import { DEVICES } from '#main/devices';
import { NxtDevice } from '#main/devices/nxt';
import { distanceBetween } from '#main/devices/nxt/simulator/geometry';
import { Hub } from '#main/hub/hub';
import { sleep } from '#main/platform/clock';
import { memoryStore } from '#main/platform/store';
import { VirtualClock } from '#main/platform/virtual-clock';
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

export type RehearsalResult = ToolOutput<'rehearse_behavior'>;

async function createPrivateHub(clock: VirtualClock, limits: Limits): Promise<Hub> {
  const refuse = (): Promise<never> =>
    Promise.reject(new RobotError('ACCESS_DENIED', 'A rehearsal cannot reach a real brick.'));
  const ports = { usb: refuse, tcp: refuse, serial: refuse, listSerial: refuse };
  const store = memoryStore();
  await store.write('settings.json', JSON.stringify(limits));
  return Hub.open({ clock, store, devices: { ...DEVICES, nxt: (services) => NxtDevice.create(services, ports) } });
}

async function rehearse({ port, signals, world, timeoutSeconds, limits }: RehearsalRequest): Promise<RehearsalResult> {
  const clock = new VirtualClock();
  const hub = await createPrivateHub(clock, limits);
  const { simulations } = (await hub.device('nxt')).parts;
  simulations.get(world).cable.latencyMs = () => LATENCY_MS;
  const sensorMap = SIMULATED_SENSORS.map(({ port: number, type }) => `${number}:${type}`).join();
  const actor = hub.createActor('the rehearsal', { NXT_CONNECTION: `sim:${world}`, NXT_SENSOR_MAP: sensorMap });

  const journey: Journey = { world: simulations.get(world).brick.robot.world, path: [], collisions: [] };
  const follow = (): void => {
    const { robot } = simulations.get(world).brick;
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
  const { x, y, heading } = simulations.get(world).brick.robot.pose;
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
    png_base64: drawJourney(journey),
  };
}

export function serveRehearsals(): void {
  // Polling a sensor meets thousands of refusals, whose stack traces nobody reads.
  Error.stackTraceLimit = 0;
  parentPort?.on(
    'message',
    (request: RehearsalRequest) => void rehearse(request).then((result) => parentPort?.postMessage(result)),
  );
}
