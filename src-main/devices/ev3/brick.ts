import { EV3_MOTOR_PORTS } from '#shared/devices/ev3/ports';
import type { Access } from '#shared/devices/ev3/variables';
import { RobotError, toErrorData, type ErrorData } from '#shared/errors';
import { stopped } from '#main/hub/leases';
import { within, type Clock } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';
import { Mutex } from '#main/platform/mutex';
import { confirmRest } from './braking';
import type { Ev3Motion, Route } from './motion';
import type { Ev3Robot } from './robot';
import type { Motor, Session } from './session';
import { Speaker } from './speaker';

const IDLE_MS = 600_000;
/** A start that is still on its way over another link is ignored after this long, where it has a deadline. */
const TWIN_WAIT_MS = 250;
const RESCUE = { everyMs: 2000, forMs: 300_000 };

/** Without one, it is the dry run's. */
export type Open = (access: Access | undefined, onLost: (error: RobotError) => void) => Promise<Session>;

/** A brick under one address, shared by all who name that. It connects when it is needed, and lets go when it is idle. */
export class Brick {
  /** Known from the first connection on. */
  robot: Ev3Robot | undefined;
  /** A mode and its reading belong together. */
  readonly sensorAccess = new Mutex();
  readonly speaker: Speaker;
  lastError: ErrorData | undefined;
  #session: Session | undefined;
  /** By login, since one client's wrong password must neither fail another, nor pass on its connection. */
  readonly #dialing = new Map<string, Promise<Session>>();
  readonly #accepted = new Set<string>();
  /** For a call that was still logging in when a stop came. */
  #lastStop = { order: 0, note: '' };
  #closings = 0;
  #mayRunUntil = 0;
  #cancelIdle = (): void => {};
  #cancelRescue = (): void => {};

  constructor(
    readonly address: string,
    readonly isDryRun: boolean,
    private readonly clock: Clock,
    private readonly open: Open,
    private readonly others: { all(): Brick[]; robotAt(session: Session, address: string): Promise<Ev3Robot> },
  ) {
    this.speaker = new Speaker(clock);
  }

  get session(): Session | undefined {
    return this.#session?.isOpen ? this.#session : undefined;
  }

  get state(): 'disconnected' | 'connecting' | 'connected' {
    return this.session ? 'connected' : this.#dialing.size > 0 ? 'connecting' : 'disconnected';
  }

  /** The same brick under other addresses. Each has a connection of its own, since a login is checked by address. */
  get #twins(): Brick[] {
    return this.others.all().filter((other) => other !== this && this.robot && other.robot === this.robot);
  }

  /** A stop takes any connection to the brick. */
  get sessionForStop(): Session | undefined {
    return this.session ?? this.twinRoute?.session;
  }

  /** The way under another address, while this one has no connection. */
  get twinRoute(): Route | undefined {
    const twin = this.session ? undefined : this.#twins.find(({ session }) => session);
    return twin?.session && twin.#routeOver(twin.session);
  }

  /** Under any of its addresses. */
  get isBusy(): boolean {
    return this.robot?.isBusy ?? false;
  }

  /** Those that were started under this address. */
  get motions(): Ev3Motion[] {
    return [...new Set(this.robot?.motions.values())].filter(({ route }) => route.brick === this);
  }

  /** Whether a run that was sent has not been seen to end, and still has time left, or a program runs. */
  get mayBeMoving(): boolean {
    return this.clock.now() < this.#mayRunUntil || this.mayRunProgram;
  }

  /** As it was last seen, also before its link broke. */
  get mayRunProgram(): boolean {
    return this.#session?.isProgramRunning ?? false;
  }

  async reach(access: Access | undefined): Promise<Route> {
    return this.#routeOver(await this.connect(access));
  }

  connect(access: Access | undefined): Promise<Session> {
    const id = JSON.stringify(access ?? null);
    if (this.session && this.#accepted.has(id)) {
      this.keepAwake();
      return Promise.resolve(this.session);
    }
    const dialing = this.#dialing.get(id) ?? this.#open(access, id).finally(() => this.#dialing.delete(id));
    this.#dialing.set(id, dialing);
    return dialing;
  }

  keepAwake(): void {
    this.#cancelIdle();
    this.#cancelIdle = this.clock.after(IDLE_MS, () =>
      this.isBusy || (this.session && this.mayRunProgram) ? this.keepAwake() : this.#close(),
    );
  }

  noteRun(until: number): void {
    this.#mayRunUntil = Math.max(this.#mayRunUntil, until);
  }

  /** Only the motors of our moves, so that letting go of a brick never disturbs its own program. */
  guardedMotors(): Motor[] {
    const ours = this.motions.flatMap(({ motors }) => motors);
    if (ours.length === 0) this.#mayRunUntil = 0;
    return ours;
  }

  /**
   * Brakes every motor and ends our sounds, and gives the motors once they are at rest. On an open link, the request
   * leaves before it returns.
   */
  stop(note: string, options: { order?: number; endsProgram?: boolean; access?: Access } = {}): Promise<Motor[]> {
    const atRest = defer<Motor[]>();
    const { order = 0 } = options;
    if (order > this.#lastStop.order) this.#lastStop = { order, note };
    this.#endScripts(note);
    const brake = async (session: Session): Promise<Motor[]> => {
      const braking = Promise.all([
        session.brakeEverything(options.endsProgram ?? false),
        this.brakeBeside(session, (other) => other.brakeEverything(false)),
      ]);
      this.robot?.end(EV3_MOTOR_PORTS, note, order, atRest.promise);
      for (const { speaker } of this.#twins) speaker.silence(note);
      await braking;
      return confirmRest({ session, lane: 'stop', clock: this.clock }, ({ port }) => !this.robot?.motions.has(port));
    };
    const overAnyLink = (session: Session): Promise<Motor[]> =>
      brake(session).catch((error: unknown) => {
        const other = !session.isOpen && this.sessionForStop;
        if (!other) throw error;
        return overAnyLink(other);
      });
    const session = this.sessionForStop;
    const stopping = session ? overAnyLink(session) : this.connect(options.access).then(overAnyLink);
    stopping.then(atRest.resolve, atRest.reject);
    this.speaker.silence(note);
    return atRest.promise;
  }

  /** Over the brick's other links, since a start may be on its way there. One that is dead holds a stop up only briefly. */
  async brakeBeside(session: Session, brake: (other: Session) => Promise<void>): Promise<void> {
    const awaited = this.#twins.flatMap((twin) => {
      if (!twin.session || twin.session === session) return [];
      const braking = brake(twin.session).catch(() => {});
      return twin.mayBeMoving ? braking : [];
    });
    if (awaited.length > 0) await within(this.clock, TWIN_WAIT_MS, Promise.all(awaited));
  }

  /** Ends our moves first. A program on the brick is otherwise left alone. */
  async letGo(note: string): Promise<void> {
    try {
      const { motions } = this;
      this.#endScripts(note);
      for (const motion of motions) motion.end(stopped(note));
      await Promise.all(motions.map(({ finished }) => finished));
    } finally {
      this.#close();
      await this.robot?.tracker.save();
    }
  }

  #routeOver(session: Session): Route {
    return { brick: this, session, robot: this.robot as Ev3Robot, clock: this.clock };
  }

  #endScripts(note: string): void {
    this.robot?.leases.followers.announceStop(note);
  }

  #close(): void {
    this.#closings++;
    this.#cancelIdle();
    this.#cancelRescue();
    this.#session?.close();
    this.#session = undefined;
  }

  /** A brick that was lost while it ran a program is one that STOP has to reach. */
  #rescue(access: Access | undefined, until: number): void {
    const closings = this.#closings;
    const again = (): void => {
      if (closings === this.#closings && this.clock.now() < until) this.#rescue(access, until);
    };
    this.#cancelRescue();
    this.#cancelRescue = this.clock.after(RESCUE.everyMs, () => void this.connect(access).catch(again));
  }

  async #open(access: Access | undefined, id: string): Promise<Session> {
    const closings = this.#closings;
    const onLost = (error: RobotError): void => {
      this.lastError = toErrorData(error);
      if (this.mayRunProgram && error.code === 'DISCONNECTED') this.#rescue(access, this.clock.now() + RESCUE.forMs);
      this.#endScripts(error.message);
    };
    const fresh = await this.open(access, onLost).catch((error: unknown) => {
      this.lastError = toErrorData(error);
      throw error;
    });
    const robot = await this.others.robotAt(fresh, this.address);
    if (closings !== this.#closings) {
      fresh.close();
      throw new RobotError('DISCONNECTED', `The connection to ${this.address} was closed. Call again to reconnect.`);
    }
    const session = this.session ?? fresh;
    if (session === fresh) this.#accepted.clear();
    else fresh.close();
    this.#accepted.add(id);
    this.robot = robot;
    robot.leases.noteStop(EV3_MOTOR_PORTS, this.#lastStop.note, this.#lastStop.order);
    this.lastError = undefined;
    this.keepAwake();
    return (this.#session = session);
  }
}
