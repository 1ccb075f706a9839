import { messageOf, RobotError } from '#shared/errors';
import type { Client } from '#main/hub/device';
import { replacedBy, TAKEN_OVER, type MotionEnding } from '#main/hub/leases';
import { sleep, type Clock } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';
import type { Motion, MotionOrder } from '#main/robot/body';
import { brakeSteps, confirmRest } from './braking';
import type { Brick } from './brick';
import type { Link, Reply, Step } from './link/link';
import type { Pilot } from './pilot';
import type { Ev3Robot } from './robot';
import { assertDone, parseMotion, readMotion, type Motor } from './sysfs';

const POLL_MS = 40;
/** Another program's settings outlive it. */
const SETTINGS = Object.entries({ polarity: 'normal', ramp_up_sp: 0, ramp_down_sp: 0, stop_action: 'brake' });

export const missingMotor = (port: string, present: readonly Motor[]): RobotError =>
  new RobotError(
    'MOTOR_NOT_FOUND',
    `The EV3 has no motor on port ${port}${present.length > 0 ? `, only on ${present.map((motor) => motor.port).join(', ')}` : ''}. Check the cable, or name another port (EV3_LEFT_MOTOR and EV3_RIGHT_MOTOR are the wheels).`,
  );

/** The way to one brick. */
export interface Route {
  brick: Brick;
  link: Link;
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
  firstSteps: Step[] = [];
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
    const { brick, clock } = this.route;
    const start = clock.now();
    const end = start + this.order.timeoutMs;
    this.firstSteps = this.#nextSteps(start, end - start);
    const settings = this.motors.flatMap(({ folder }) =>
      SETTINGS.map(([name, value]) => ({ write: `${folder}/${name}`, value })),
    );
    await this.#exchange([...settings, brick.guardOnHangUp(), ...this.firstSteps]);
    this.#started.resolve();
    const lateness = clock.now() - start;
    while (!this.ending) {
      const untilEnd = end + lateness - clock.now();
      await sleep(clock, untilEnd > 0 ? Math.min(POLL_MS, untilEnd) : POLL_MS / 4, this.#over.signal).catch(() => {});
      const now = clock.now();
      if (!this.ending) await this.#exchange(this.#nextSteps(now, end - now));
      const ending = this.ending ?? this.pilot.ending(clock.now(), now - end - lateness);
      if (ending) this.end(ending);
    }
  }

  /** All set-points come before all commands, so that wheels start together, or not at all. */
  #nextSteps(now: number, msLeft: number): Step[] {
    const runs = this.pilot.nextRuns(now, msLeft).map(({ axis, speed, ms }) => {
      axis.run = { speed, sentAt: now, until: now + ms };
      this.route.brick.noteRun(axis.run.until);
      return { speed, ms, folder: axis.motor.folder };
    });
    const setPoints = runs.flatMap(({ folder, speed, ms }) => [
      { write: `${folder}/speed_sp`, value: speed },
      { write: `${folder}/time_sp`, value: Math.round(ms) },
    ]);
    const commands = runs.map(({ folder, speed }) => ({
      write: `${folder}/command`,
      value: speed === 0 ? 'stop' : 'run-timed',
    }));
    return [...setPoints, ...commands];
  }

  async #exchange(steps: Step[]): Promise<void> {
    const { link, robot } = this.route;
    const { motors } = this;
    const reply: Reply = await link.exchange('motion', [...steps, ...readMotion(motors)]);
    const failed = motors.find(({ folder }) => reply.failed?.startsWith(`${folder}/`));
    if (failed) assertDone(reply, `Check the cable of motor ${failed.port}, and that the user is in the group ev3dev.`);
    for (const motor of motors) {
      const motion = parseMotion(reply, motor.folder);
      if (!motion) throw missingMotor(motor.port, []);
      Object.assign(motor, motion);
    }
    robot.track(link, motors);
  }

  /** Brakes only what is still its own. The rest belongs to a stop, or to the motion that took over. */
  async #finish(): Promise<void> {
    const { brick, link, robot, clock } = this.route;
    const isOwn = ({ port }: Pick<Motor, 'port'>): boolean => robot.motions.get(port) === this;
    try {
      if (this.motors.length > 0) await link.exchange('motion', brakeSteps(this.motors.map(({ folder }) => folder)));
      await this.#atRest;
      if (this.motors.length > 0) robot.track(link, await confirmRest({ link, lane: 'motion', clock }, isOwn));
    } finally {
      for (const { port } of this.motors) robot.motions.delete(port);
    }
    await link.exchange('motion', [brick.guardOnHangUp()]);
  }
}
