import { hasCode, toErrorData } from '#shared/errors';
import type { NxtView } from '#shared/live-state';
import { formatConnection, type Connection } from '#shared/nxt/connection';
import { MOTOR_PORTS } from '#shared/nxt/ports';
import { SIMULATED_SENSORS } from '#shared/nxt/world';
import type { Client } from '#main/hub/device';
import { sleep } from '#main/platform/clock';
import type { Brick } from './brick/brick';
import { readSnapshot } from './brick/snapshot';
import { Priority } from './link/request-queue';
import type { NxtParts } from './tools/context';

const FRAME_MS = 45;
const RETRY_MS = 500;
const USB_SCAN_MS = 2000;

/** Keeps the window's picture of one brick fresh. */
export class Viewer {
  #status: NxtView['status'] = { kind: 'connecting' };
  #brick: Brick | undefined;
  /** The brick that was shown before the last choice. */
  #left: Brick | undefined;
  #standingIn = false;
  #isBrickOnUsb = false;
  #watchers = 0;

  constructor(private readonly parts: NxtParts) {}

  get view(): NxtView | undefined {
    const { bindings, bricks, simulations } = this.parts;
    const { shown } = bindings;
    if (!shown) return undefined;
    const robot = shown.kind === 'sim' ? simulations.get(shown.world).brick.robot : undefined;
    const others = bricks.open
      .filter((brick) => brick.motors.isBusy && brick !== this.#brick)
      .map(({ key, identity }) => ({ connection: key, name: identity.name }));
    if (this.#standingIn && this.#isBrickOnUsb && others.length === 0)
      others.push({ connection: 'usb', name: 'An NXT' });
    return {
      connection: formatConnection(shown),
      simulated: shown.kind === 'sim',
      standingIn: this.#standingIn,
      status: this.#status,
      scene: robot && {
        world: robot.world,
        pose: robot.pose,
        touching: robot.isBumperPressed,
        distanceAhead: robot.distanceAhead,
      },
      others,
    };
  }

  /** Lets go of the brick that was shown, unless it is in use, so that other programs can open it. */
  choose(connection: Connection): void {
    const { bindings, bricks } = this.parts;
    if (bindings.shown && formatConnection(bindings.shown) === formatConnection(connection))
      return void (this.#standingIn = false);
    this.#left = bindings.shown?.kind === 'sim' ? undefined : this.#brick;
    this.#brick = bricks.find(connection);
    bindings.shown = connection;
    this.#standingIn = false;
    this.#status = { kind: 'connecting' };
  }

  /** Polls until `signal` is aborted. */
  async watch(client: Client, signal: AbortSignal): Promise<void> {
    const { bindings, services } = this.parts;
    this.#watchers++;
    const first = await this.#firstChoice(client);
    bindings.shown ??= first;
    let scannedAt = services.clock.now();
    while (!signal.aborted) {
      const start = services.clock.now();
      await this.#refresh(client);
      if (this.#standingIn && start - scannedAt > USB_SCAN_MS) {
        scannedAt = start;
        void this.#scanUsb();
      }
      const waitMs = this.#status.kind === 'failed' ? RETRY_MS : start + FRAME_MS - services.clock.now();
      await sleep(services.clock, Math.max(1, waitMs), signal).catch(() => {});
    }
    if (--this.#watchers === 0) bindings.shown = this.#brick = undefined;
  }

  async #firstChoice(client: Client): Promise<Connection> {
    const { bindings } = this.parts;
    try {
      const chosen = bindings.requestedBy(client) ?? bindings.saved;
      if (chosen) return chosen;
    } catch {
      // The window shows why, since the same error fails every refresh.
      return { kind: 'usb' };
    }
    await this.#scanUsb();
    this.#standingIn = !this.#isBrickOnUsb && !bindings.shown;
    return this.#isBrickOnUsb ? { kind: 'usb' } : { kind: 'sim', world: 'default' };
  }

  /** A brick that is there but will not open counts too, so that the person gets to read why. */
  async #scanUsb(): Promise<void> {
    this.#isBrickOnUsb = await this.parts.dialer.usbBricks().then(
      (found) => found.length > 0,
      (error: unknown) => !hasCode(error, 'BRICK_NOT_FOUND', 'LIBRARY_UNAVAILABLE'),
    );
  }

  async #refresh(client: Client): Promise<void> {
    const { bindings, services } = this.parts;
    const { shown } = bindings;
    if (this.#left && this.#left !== this.#brick && !this.#left.isBusy) void this.#left.close();
    this.#left = undefined;
    try {
      services.settings();
      bindings.requestedBy(client);
      const brick = this.#brick?.link.isOpen ? this.#brick : await bindings.brickOf(client);
      const unknown = brick.isSimulated ? SIMULATED_SENSORS.filter(({ port }) => !brick.memory.sensorOn(port)) : [];
      await brick.memory.declare(unknown);
      const snapshot = await brick.use(() => readSnapshot(brick, Priority.background));
      if (bindings.shown !== shown) return;
      this.#brick = brick;
      const speeds = MOTOR_PORTS.map((port) => Math.round(brick.motors.channels[port].track.speed ?? 0));
      this.#status = {
        kind: 'live',
        snapshot,
        speeds,
        roundTripMs: brick.link.roundTripMs,
        program: brick.programs.running ?? null,
      };
    } catch (error) {
      if (bindings.shown === shown) this.#status = { kind: 'failed', error: toErrorData(error) };
    }
  }
}
