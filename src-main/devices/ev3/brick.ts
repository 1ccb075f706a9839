import type { Login } from '#shared/devices/ev3/variables';
import { DRY_RUN } from '#shared/devices/ev3/view';
import { RobotError, toErrorData, type ErrorData } from '#shared/errors';
import type { Clock } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';
import { Mutex } from '#main/platform/mutex';
import { BRAKE_EVERY_MOTOR, confirmRest } from './braking';
import { Claims } from './claims';
import type { Link, Step } from './link/link';
import { Speaker } from './speaker';
import type { Motor } from './sysfs';

const IDLE_MS = 600_000;
/** Ends the program that the brick's menu or an editor started. */
const END_PROGRAM: Step = { run: ['conrun-kill', '--signal=SIGKILL', '--group'], inBackground: true };

/** Without a login, it is the dry run's. */
export type Dial = (login: Login | undefined, onLost: (error: RobotError) => void) => Promise<Link>;

/** A brick under one address, shared by all who name that. It connects when it is needed, and lets go when it is idle. */
export class Brick {
  readonly claims: Claims = new Claims(() => this.#twins.map(({ claims }) => claims));
  /** A mode and its reading belong together. */
  readonly sensorAccess = new Mutex();
  readonly speaker: Speaker;
  lastError: ErrorData | undefined;
  #link: Link | undefined;
  /** By login, since one client's wrong password must neither fail another, nor pass on its connection. */
  readonly #dialing = new Map<string, Promise<Link>>();
  readonly #accepted = new Set<string>();
  /** As of the last connection. */
  #identity: string | undefined;
  #closings = 0;
  #mayRunUntil = 0;
  #cancelIdle = (): void => {};

  constructor(
    readonly address: string,
    private readonly clock: Clock,
    private readonly dial: Dial,
    private readonly known: () => Brick[],
  ) {
    this.speaker = new Speaker(clock);
  }

  get isDryRun(): boolean {
    return this.address === DRY_RUN;
  }

  get link(): Link | undefined {
    return this.#link?.isOpen ? this.#link : undefined;
  }

  get state(): 'disconnected' | 'connecting' | 'connected' {
    return this.link ? 'connected' : this.#dialing.size > 0 ? 'connecting' : 'disconnected';
  }

  /** The same brick under other addresses. Each has a connection of its own, since a login is checked by address. */
  get #twins(): Brick[] {
    return this.#identity ? this.known().filter((other) => other !== this && other.#identity === this.#identity) : [];
  }

  /** Under any of its addresses. */
  get isBusy(): boolean {
    return [this, ...this.#twins].some(({ claims }) => claims.isBusy);
  }

  /** Whether a run that was sent has not been seen to end, and still has time left. */
  get mayBeMoving(): boolean {
    return this.clock.now() < this.#mayRunUntil;
  }

  connect(login: Login | undefined): Promise<Link> {
    const id = JSON.stringify(login ?? null);
    if (this.link && this.#accepted.has(id)) {
      this.#keepAwake();
      return Promise.resolve(this.link);
    }
    const dialing = this.#dialing.get(id) ?? this.#open(login, id).finally(() => this.#dialing.delete(id));
    this.#dialing.set(id, dialing);
    return dialing;
  }

  #keepAwake(): void {
    this.#cancelIdle();
    this.#cancelIdle = this.clock.after(IDLE_MS, () => (this.claims.isBusy ? this.#keepAwake() : this.#close()));
  }

  noteRun(until: number): void {
    this.#mayRunUntil = Math.max(this.#mayRunUntil, until);
  }

  /** Only the motors of our moves, so that letting go of a brick never disturbs its own program. */
  guardOnHangUp(motors: Motor[]): Step {
    if (!this.claims.isBusy) this.#mayRunUntil = 0;
    const ours = motors.filter(({ port }) => this.claims.has(port));
    return { stopOnHangUp: ours.map(({ folder }) => `${folder}/command`) };
  }

  /**
   * Brakes every motor and ends our sounds, and gives the motors once they are at rest. On an open link, the request
   * leaves before it returns.
   */
  stop(note: string, options: { order?: number; endsProgram?: boolean; login?: Login } = {}): Promise<Motor[]> {
    const stopped = defer<Motor[]>();
    const end = ({ claims, speaker }: Brick): void => {
      claims.clear(note, stopped.promise, options.order);
      speaker.silence(note);
    };
    const brake = async (link: Link): Promise<Motor[]> => {
      const steps = BRAKE_EVERY_MOTOR;
      // The stop lane can overtake a start that is on its way, so a second stop follows that start in its own lane.
      const braking = [
        link.exchange('stop', options.endsProgram ? [...steps, END_PROGRAM] : steps),
        link.exchange('motion', steps),
      ];
      // A twin whose link is dead has no start on its way, and must not hold this stop up.
      for (const twin of this.#twins) void twin.link?.exchange('motion', steps).catch(() => {});
      this.#twins.forEach(end);
      await Promise.all(braking);
      return confirmRest({ link, lane: 'stop', clock: this.clock }, ({ port }) => !this.claims.holderOf(port));
    };
    const { link } = this;
    (link ? brake(link) : this.connect(options.login).then(brake)).then(stopped.resolve, stopped.reject);
    end(this);
    return stopped.promise;
  }

  /** Ends our moves first. A program on the brick is otherwise left alone. */
  async letGo(note: string): Promise<void> {
    try {
      if (this.link && this.claims.isBusy) await this.stop(note);
      else this.claims.clear(note);
    } finally {
      this.#close();
    }
  }

  #close(): void {
    this.#closings++;
    this.#cancelIdle();
    this.#link?.close();
    this.#link = undefined;
  }

  async #open(login: Login | undefined, id: string): Promise<Link> {
    const closings = this.#closings;
    const fresh = await this.dial(login, (error) => (this.lastError = toErrorData(error))).catch((error: unknown) => {
      this.lastError = toErrorData(error);
      throw error;
    });
    if (closings !== this.#closings) {
      fresh.close();
      throw new RobotError('DISCONNECTED', `The connection to ${this.address} was closed. Call again to reconnect.`);
    }
    const link = this.link ?? fresh;
    if (link === fresh) this.#accepted.clear();
    else fresh.close();
    this.#accepted.add(id);
    this.#identity = link.identity;
    this.lastError = undefined;
    this.#keepAwake();
    return (this.#link = link);
  }
}
