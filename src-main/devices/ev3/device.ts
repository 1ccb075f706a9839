import { TOOLS } from '#shared/catalog';
import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import { ev3Tools } from '#shared/devices/ev3/tools';
import { namesStockBrick, readDriving } from '#shared/devices/ev3/variables';
import type { Ev3View } from '#shared/devices/ev3/view';
import { hasCode, messageOf, RobotError, toErrorData } from '#shared/errors';
import type { StopReport } from '#shared/hub-protocol';
import { noteOf } from '#shared/notes';
import { WINDOW_NAME } from '#shared/product';
import { withPrefix } from '#shared/robot/tools';
import type { ToolResult } from '#shared/tools/definition';
import {
  handle,
  type Device,
  type Call,
  type Client,
  type HubServices,
  type OweStop,
  type ChannelFeed,
  type RobotHandle,
  type Starter,
} from '#main/hub/device';
import { stopped } from '#main/hub/leases';
import { reportStop } from '#main/hub/stop-reports';
import type { Clock } from '#main/platform/clock';
import { robotHandlers } from '#main/robot';
import { profileOf } from '#main/robot/motion-call';
import { tellingOfCollisions } from '#main/robot/world/collided';
import { readWorld, withPicture } from '#main/robot/world/library';
import { Ev3Body } from './body';
import type { Brick } from './brick';
import { Bricks, type Dial, type Target } from './bricks';
import { openFeed } from './channel-feed';
import { describeRobot } from './description';
import { glanceAt } from './glance';
import type { Route } from './motion';
import { robotBehind, simulatorBehind } from './simulator';
import { createStandIns } from './stand-ins';
import type { StockWays } from './stock/dialer';
import { brickHandlers } from './tools/brick-handlers';
import type { Context } from './tools/context';
import { driveHandlers, stopMotors } from './tools/drive-handlers';
import { selfTestHandlers } from './tools/self-test';
import { stockHandlers } from './tools/stock-handlers';
import { windowHandlers } from './tools/window-handlers';
import { Viewer } from './viewer';

const HANDLERS = {
  ...withPrefix('ev3_', robotHandlers),
  ...driveHandlers,
  ...brickHandlers,
  ...stockHandlers,
  ...selfTestHandlers,
  ...windowHandlers,
};
const DRY_RUN_NOTE = 'Dry run: no brick was contacted, and this is simulated. Set EV3_DRY_RUN=0 for the real one.';
const STOP_NOTE = 'The person pressed STOP.';

function markDryRun(result: ToolResult, isDryRun: boolean, dryRunNote: string): ToolResult {
  if (!isDryRun) return { ...result, dry_run: false };
  return {
    ...result,
    dry_run: true,
    simulated: true,
    note: noteOf(result.note as string | undefined, dryRunNote),
  };
}

const nameOf = ({ address }: Brick): string => `EV3 (${address})`;

async function stopBrick(brick: Brick, owe: OweStop): Promise<StopReport> {
  // Its other address has the link, and reports the stop.
  if (brick.sessionForStop !== brick.session) return { stopped: [], problems: [] };
  const stop = (): Promise<unknown> | undefined => brick.sessionForStop && brick.stop(STOP_NOTE, { endsProgram: true });
  const owing = (problem: string): StopReport => {
    owe(problem, stop);
    return { stopped: [], problems: [problem] };
  };
  const name = nameOf(brick);
  try {
    if (await stop()) return { stopped: [name], problems: [] };
  } catch (error) {
    const problem = `${name}: ${messageOf(error)}`;
    return hasCode(error, 'STOP_UNCONFIRMED') ? { stopped: [], problems: [problem] } : owing(problem);
  }
  if (brick.mayRunProgram) return owing(`${name} is out of reach, and runs a program. Press its Back button.`);
  if (brick.mayBeMoving) return owing(`${name} is out of reach. It ends its move by itself within 5 s.`);
  return { stopped: [], problems: [] };
}

/** It may be running a program that a hub before this one started. One that is not there is no problem. */
async function stopUnconnected(clock: Clock, { brick, access }: Target): Promise<StopReport> {
  if (brick.sessionForStop || brick.mayBeMoving) return { stopped: [], problems: [] };
  const name = nameOf(brick);
  const robot = { name, simulated: false, mayBeMoving: false, isConnected: () => brick.session !== undefined };
  const { state, note } = await reportStop(clock, robot, brick.stop(STOP_NOTE, { access, endsProgram: true }));
  return { stopped: state === 'stopped' ? [name] : [], problems: state === 'unconfirmed' ? [`${name}: ${note}`] : [] };
}

/** A cable, unlike a login, says nothing of which brick is at its end. The window shows that itself. */
function keepToOneBrick(caller: Client, { brick, session: { stock, serialNumber } }: Route): void {
  const client = caller.actsFor ?? caller;
  if (!stock || !serialNumber || (client.role === 'person' && client.name === WINDOW_NAME)) return;
  const key = `EV3 at ${brick.address}`;
  const first = client.memory[key];
  if (first === undefined) client.remember(key, serialNumber);
  else if (first !== serialNumber)
    throw new RobotError(
      'BRICK_CHANGED',
      `Another EV3 (${stock.name}, ${serialNumber}) now answers at ${brick.address}. Ask the person to connect the first one again, or to restart this server.`,
    );
}

export function createDevice(
  services: HubServices,
  dial?: Dial,
  dryRunNote = DRY_RUN_NOTE,
  ways?: StockWays,
): Device<Ev3View> {
  const bricks = new Bricks(services, dial, ways);
  const viewer = new Viewer(services.clock, bricks);

  /** A script stays with the brick that its starter had, whatever the window shows later. */
  const ofScripts = new WeakMap<Client, Target>();

  function targetOf(client: Client): Target {
    const { role, name, env } = client.actsFor ?? client;
    return ofScripts.get(client) ?? (role === 'person' && name === WINDOW_NAME ? viewer.target : bricks.targetOf(env));
  }

  async function reachTarget(target: Target, client: Client): Promise<Route> {
    const route = await target.brick.reach(target.access);
    keepToOneBrick(client, route);
    bricks.noteSuccess(target);
    viewer.offer(target);
    return route;
  }

  async function openChannels(call: Call, channels: string[]): Promise<ChannelFeed> {
    const target = targetOf(call.client);
    const driving = readDriving(target.env);
    return openFeed(await reachTarget(target, call.client), driving, call, channels);
  }

  async function attach(starter: Starter, script: Client): Promise<RobotHandle> {
    const target = targetOf(script);
    const { brick, robot } = await reachTarget(target, script);
    ofScripts.set(script, target);
    return {
      ...robot.leases.followers.add(starter.client, script, robot.leases.stopAfter(starter, EV3_MOTOR_PORTS)?.note),
      connection: robot.name,
      isSimulated: brick.isDryRun,
      standIns: createStandIns(services.clock),
      untilAtRest: () =>
        Promise.all(brick.motions.flatMap(({ owner, finished }) => (owner === script ? finished : []))),
    };
  }

  async function run(call: Call, args: object): Promise<ToolResult> {
    let used: Target | undefined;
    let rebuild = (): void => {};
    let withCollisions = (result: ToolResult): ToolResult => result;
    const target = (): Target => (used ??= targetOf(call.client));
    const reach: Context['reach'] = async () => reachTarget(target(), call.client);
    const openBody = async (): Promise<Ev3Body> => {
      const driving = readDriving(target().env);
      call.describeProgress(() => (target().brick.session ? 'Driving' : `Connecting to ${target().brick.address}`));
      const route = await reach();
      await route.robot.memory.load();
      const opened = new Ev3Body(route, call, services, driving);
      const simulator = simulatorBehind(route.session);
      rebuild = () => {
        if (!simulator || !opened.memory.isReadable) return;
        const { joints = [], mounts = [] } = opened.memory.value;
        simulator.follow({ profile: profileOf(opened), joints, mounts });
      };
      rebuild();
      if (simulator && opened.isSimulated && 'collided' in TOOLS[call.tool].output.shape)
        withCollisions = tellingOfCollisions(simulator.robot, args);
      return opened;
    };
    let body: Promise<Ev3Body> | undefined;
    const context: Context = {
      call,
      services,
      bricks,
      viewer,
      target,
      reach,
      connect: async () => (await reach()).session,
      body: () => (body ??= openBody()),
      stopMotors: (ports) => stopMotors(context, ports),
    };
    try {
      const result = await handle(HANDLERS, args, context).then((plain) => withCollisions(plain));
      if (call.effect === 'adjust') rebuild();
      return Object.hasOwn(ev3Tools, call.tool) || call.tool === 'ev3_jog'
        ? markDryRun(result, used?.brick.isDryRun ?? false, dryRunNote)
        : result;
    } catch (error) {
      if (used && !hasCode(error, 'INVALID_ARGUMENT', 'PORT_BUSY', 'CANCELLED', 'SOFT_LIMIT', 'NO_REFERENCE'))
        used.brick.lastError = toErrorData(error);
      throw error;
    }
  }

  return {
    run,
    attach,
    async reloadWorld(name) {
      for (const robot of bricks.all.map(({ brick }) => robotBehind(brick.session)))
        if (robot?.terrain.loaded.name === name) robot.enter(await withPicture(await readWorld(services.store, name)));
    },
    async glance(client, mayConnect) {
      const target = targetOf(client);
      return mayConnect || target.brick.session
        ? glanceAt(await reachTarget(target, client), readDriving(target.env))
        : undefined;
    },
    async drawingOf(client) {
      const target = targetOf(client);
      return target.brick.isDryRun ? robotBehind((await reachTarget(target, client)).session)?.drawing : undefined;
    },
    // The window can rehearse before it has shown any EV3.
    describeRobot: async (client) =>
      describeRobot(services.store, bricks, viewer.isEmpty ? bricks.targetOf(client.env) : targetOf(client)),
    async stop({ env }, owe) {
      const stops = bricks.all.map(({ brick }) => stopBrick(brick, owe));
      if (namesStockBrick(env)) stops.push(stopUnconnected(services.clock, bricks.targetOf(env)));
      const reports = await Promise.all(stops);
      return {
        stopped: reports.flatMap(({ stopped }) => stopped),
        problems: reports.flatMap(({ problems }) => problems),
      };
    },
    async stopFor({ client, order }, note) {
      const { brick, access } = targetOf(client);
      if (brick.isDryRun && brick.state === 'disconnected') return [];
      const robot = {
        name: nameOf(brick),
        simulated: brick.isDryRun,
        mayBeMoving: brick.mayBeMoving || brick.sessionForStop !== undefined,
        isConnected: () => brick.sessionForStop !== undefined,
      };
      return [await reportStop(services.clock, robot, brick.stop(note, { order, access }))];
    },
    release(client, note) {
      for (const motion of bricks.all.flatMap(({ brick }) => brick.motions))
        if (motion.owner === client) motion.end(stopped(note));
    },
    get isBusy() {
      return bricks.all.some(({ brick }) => brick.isBusy);
    },
    async close() {
      await Promise.allSettled(bricks.all.map(({ brick }) => brick.letGo('The hub is shutting down.')));
    },
    look: (wanted) => viewer.look(wanted),
    openChannels: (call, channels) => (call.client.role === 'person' ? undefined : openChannels(call, channels)),
  };
}
