import { messageOf } from '#shared/errors';
import type { Client } from '#main/hub/device';
import { replacedBy, stopped, TAKEN_OVER, type MotionEnding } from '#main/hub/leases';
import { sleep, type Clock } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';
import type { Motion, MotionOrder } from '#main/robot/body';
import { confirmRest } from './braking';
import type { Brick } from './brick';
import type { Pilot } from './pilot';
import type { Ev3Robot } from './robot';
import type { Motor, Session, TimedRun } from './session';

const POLL_MS = 40;
/** A robot that has stood for this long must not set off again by itself. */
const LAPSE_MS = 1000;
const LAPSED = stopped('The computer or the link paused for so long that the brick ended the move.');

/** The way to one brick. */
export interface Route {
  brick: Brick;
  session: Session;
  robot: Ev3Robot;
  clock: Clock;
}

/** One motion, from its first command until its motors are at rest again. */
export class Ev3Motion implements Motion {
  ending: MotionEnding | undefined;
  readonly #ended = defer<MotionEnding>();
  readonly ended = this.#ended.promise;
  /** Rejects with whatever made it fail. */
  readonly finished: Promise<void>;
  firstRuns: TimedRun[] = [];
  readonly #started = defer();
  readonly #over = new AbortController();
  /** Settles once whoever took its motors has brought them to rest. */
  #atRest: Promise<unknown> | undefined;

  /** It takes its motors from whatever had them, and its first commands leave before this returns. */
  constructor(
    readonly route: Route,
    readonly owner: Client,
    private readonly order: MotionOrder,
    private readonly pilot: Pilot,
  ) {
    const { motions } = route.robot;
    const ports = order.legs.map(({ port }) => port);
    const displaced = new Set(ports.flatMap((port) => motions.get(port) ?? []));
    for (const port of ports) motions.set(port, this);
    for (const old of displaced) old.giveUp(ports, old.owner === owner ? replacedBy(owner, owner) : TAKEN_OVER);
    this.finished = this.#drive()
      .catch((error: unknown) => {
        this.end({ reason: 'failed', note: messageOf(error) });
        throw error;
      })
      .finally(() => this.#finish());
    this.finished.then(this.#started.resolve, this.#started.reject);
    this.#started.promise.catch(() => {});
  }

  get isRun(): boolean {
    return this.order.kind === 'run';
  }

  /** Those that it still has. */
  get motors(): Motor[] {
    return this.pilot.axes.map(({ motor }) => motor).filter(({ port }) => this.route.robot.motions.get(port) === this);
  }

  untilStarted(): Promise<void> {
    return this.#started.promise;
  }

  end(ending: MotionEnding): void {
    this.#ended.resolve((this.ending ??= ending));
    this.#over.abort();
  }

  /** Of a group of continuous runs, only the motors that are taken end, unless the person takes them. */
  giveUp(ports: readonly string[], ending: MotionEnding, atRest?: Promise<unknown>): void {
    const kept = this.pilot.axes.filter(({ port }) => !ports.includes(port));
    if (this.pilot.isDivisible && kept.length > 0 && ending !== TAKEN_OVER) this.pilot.axes = kept;
    else this.end(ending);
    this.#atRest = atRest;
  }

  async #drive(): Promise<void> {
    const { brick, session, clock } = this.route;
    const start = clock.now();
    const end = start + this.order.timeoutMs;
    this.firstRuns = this.#nextRuns(start, end - start);
    await this.#exchange(this.firstRuns, brick.guardedMotors());
    // A loop may replace each of its runs before the next reading.
    const stall = this.isRun && this.pilot.stall(clock.now());
    if (stall) this.end(stall);
    this.#started.resolve();
    const lateness = clock.now() - start;
    let sentAt = start;
    while (!this.ending) {
      // ev3dev needs the pause for its one slow processor. Short runs must follow each other as closely as they can.
      const pause = session.stock ? Math.max(0, sentAt + POLL_MS - clock.now()) : POLL_MS;
      const untilEnd = end + lateness - clock.now();
      await sleep(clock, untilEnd > 0 ? Math.min(pause, untilEnd) : POLL_MS / 4, this.#over.signal).catch(() => {});
      const drivenUntil = Math.max(sentAt, ...this.pilot.axes.map(({ run }) => run?.until ?? 0));
      const now = (sentAt = clock.now());
      if (Math.min(now, end) - drivenUntil > LAPSE_MS) this.end(LAPSED);
      if (!this.ending) await this.#exchange(this.#nextRuns(now, end - now));
      const ending = this.ending ?? this.pilot.ending(clock.now(), now - end - lateness);
      if (ending) this.end(ending);
    }
  }

  #nextRuns(now: number, msLeft: number): TimedRun[] {
    return this.pilot.nextRuns(now, msLeft).map(({ axis, speed, ms, power }) => {
      axis.run = { speed, sentAt: now, until: now + ms };
      this.route.brick.noteRun(axis.run.until);
      return {
        speed,
        ms,
        power,
        motor: axis.motor,
        upTo: axis.isCautious || axis.isStanding ? axis.target : undefined,
      };
    });
  }

  async #exchange(runs: TimedRun[], guarded?: Motor[]): Promise<void> {
    const { session, robot } = this.route;
    const { motors } = this;
    await session.drive(runs, motors, guarded);
    robot.track(session, motors);
    if (session.isProgramRunning) this.end(stopped('A program was started on the brick.'));
  }

  /** Brakes only what is still its own. The rest belongs to a stop, to a program, or to the motion that took over. */
  async #finish(): Promise<void> {
    const { brick, session, robot, clock } = this.route;
    const isOwn = ({ port }: Pick<Motor, 'port'>): boolean => robot.motions.get(port) === this;
    try {
      if (session.isProgramRunning) return;
      if (this.motors.length > 0) await session.brake(this.motors);
      await this.#atRest;
      if (this.motors.length > 0) robot.track(session, await confirmRest({ session, lane: 'motion', clock }, isOwn));
    } finally {
      for (const { port } of this.motors) robot.motions.delete(port);
    }
    await session.guard(brick.guardedMotors());
  }
}
