import { formatError, hasCode } from '#shared/errors';
import type { StopReport } from '#shared/hub-protocol';
import { formatConnection, type Connection } from '#shared/nxt/connection';
import type { ToolResult } from '#shared/tools/definition';
import type { Call, Client, Device, HubServices, RobotHandle } from '#main/hub/device';
import { defer } from '#main/platform/deferred';
import { Logs } from '#main/telemetry/logs';
import { Bindings } from './bindings';
import type { Brick } from './brick/brick';
import { Bricks } from './bricks';
import { Dialer, SYSTEM_PORTS, type Ports } from './dialer';
import { createRobotHandle } from './robot-handle';
import { Simulations } from './simulations';
import { HANDLERS } from './tools';
import type { Context, NxtParts } from './tools/context';
import { Viewer } from './viewer';

const STOP_NOTE = 'The person pressed STOP.';

type AnyHandler = (args: object, context: Context) => Promise<ToolResult>;

export class NxtDevice implements Device {
  readonly parts: NxtParts;
  readonly viewer: Viewer;

  private constructor(services: HubServices, ports: Ports) {
    const { clock, store } = services;
    const simulations = new Simulations(clock, store);
    const dialer = new Dialer(ports, simulations, clock);
    const bricks = new Bricks(dialer, services);
    this.parts = {
      services,
      simulations,
      dialer,
      bricks,
      bindings: new Bindings(bricks, services),
      logs: new Logs(clock, store),
    };
    this.viewer = new Viewer(this.parts);
  }

  static async create(services: HubServices, ports: Partial<Ports> = {}): Promise<NxtDevice> {
    const device = new NxtDevice(services, { ...SYSTEM_PORTS, ...ports });
    // A stop loads this too, and needs no file.
    await device.parts.simulations.takeOver().catch(console.error);
    return device;
  }

  get isBusy(): boolean {
    return this.parts.logs.runningCount > 0 || this.parts.bricks.open.some(({ motors }) => motors.isBusy);
  }

  async run(call: Call, args: object): Promise<ToolResult> {
    const done = defer();
    let used: Brick | undefined;
    const adopt = (brick: Brick): Brick => {
      void brick.use(() => done.promise);
      return (used = brick);
    };
    const { bindings } = this.parts;
    const brick = async (): Promise<Brick> =>
      used ?? adopt(await (call.effect === 'stop' ? bindings.reachToStop(call.client) : bindings.brickOf(call.client)));
    // The dispatcher has checked `args` against this very tool.
    const handler = HANDLERS[call.tool as keyof typeof HANDLERS] as AnyHandler;
    try {
      const result = await handler(args, { ...this.parts, call, brick, adopt });
      return used?.isSimulated ? { ...result, simulated: true } : result;
    } finally {
      done.resolve();
    }
  }

  async attach(call: Call): Promise<RobotHandle> {
    return createRobotHandle(await this.parts.bindings.brickOf(call.client), call);
  }

  async stop(by: Client): Promise<StopReport> {
    const { bricks } = this.parts;
    const report: StopReport = { stopped: [], problems: [] };
    const stops = new Map<Brick, Promise<void>>();
    const stopBrick = async (brick: Brick): Promise<void> => {
      if (stops.has(brick)) return;
      const stop = brick.emergencyStop(STOP_NOTE);
      stops.set(brick, stop);
      await stop;
      report.stopped.push(`${brick.identity.name} (${brick.key})`);
    };
    const attempt = (connection: Connection, isExpected: boolean, open?: Brick): Promise<void> =>
      (open ? stopBrick(open) : bricks.acquire(connection).then(stopBrick)).catch((error: unknown) => {
        if (isExpected && !hasCode(error, 'STOP_UNCONFIRMED')) bricks.rescue(connection, true);
        if (isExpected || !hasCode(error, 'BRICK_NOT_FOUND'))
          report.problems.push(`${formatConnection(connection)}: ${formatError(error)}`);
      });

    await Promise.all([
      ...bricks.open.map((brick) => attempt(brick.connection, true, brick)),
      ...bricks.lost.map((connection) => attempt(connection, true)),
      // A brick that is not connected may be running a program, or the last command of a hub that died.
      this.#unconnectedOf(by).then((connections) =>
        Promise.all(connections.map(({ connection, isExpected }) => attempt(connection, isExpected))),
      ),
    ]);
    return { ...report, problems: [...new Set(report.problems)] };
  }

  release(client: Client, note: string): void {
    for (const brick of this.parts.bricks.open) brick.release(client, note);
  }

  async close(handOver: boolean): Promise<void> {
    const { logs, bricks, simulations } = this.parts;
    await Promise.all([logs.close(), bricks.close()]);
    if (handOver) await simulations.handOver();
  }

  /** A bare `usb` stands for whatever is plugged in, which may be nothing. */
  async #unconnectedOf(client: Client): Promise<{ connection: Connection; isExpected: boolean }[]> {
    const { bindings, bricks, dialer } = this.parts;
    let own: Connection = { kind: 'usb' };
    try {
      own = bindings.guessFor(client) ?? bindings.connectionOf(client);
    } catch {
      // A mistyped NXT_CONNECTION must not stand in the way of a stop.
    }
    if (own.kind !== 'usb' || own.serial) return bricks.find(own) ? [] : [{ connection: own, isExpected: true }];
    const found = await dialer.usbBricks().catch(() => []);
    return found.map(({ serial }) => ({ connection: { kind: 'usb', serial }, isExpected: false }));
  }
}
