import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { messageOf, RobotError } from '#shared/errors';
import type { Call, HubServices } from '#main/hub/device';
import { sleep } from '#main/platform/clock';
import { brakeSteps, confirmRest } from './braking';
import type { Brick } from './brick';
import type { Claim, Ending } from './claims';
import type { Link, Reply, Step } from './link/link';
import { approach, isCloseEnough, LEASE_MS, type Run } from './pacing';
import { assertDone, parseMotion, parseMotors, READ_MOTORS, readMotion, type Motor } from './sysfs';

const POLL_MS = 40;
const STALL = { ms: 500, degrees: 3 };
/** How long after its time a run may still show as running, before it is braked anyway. */
const OVERRUN_MS = 300;

export interface MovePlan {
  kind: keyof typeof LEASE_MS;
  /** `percent` has the direction, unless there are `degrees`. */
  axes: { port: Ev3MotorPort; percent: number; degrees?: number }[];
  /** How long a timed move lasts, and the limit of any other. */
  seconds: number;
}

export interface MoveOutcome {
  ending?: Ending;
  /** In the order of the plan's axes. */
  travel: { degrees: number; position?: number }[];
  /** The lowest cap that slowed it. */
  powerCap?: number;
  firstSteps: Step[];
}

interface Axis extends Readonly<Omit<MovePlan['axes'][number], 'port'>> {
  motor: Motor;
  start: number;
  /** The last that was sent, and when it ends at the earliest. */
  run?: { speed: number; sentAt: number; until: number };
  wasRunning: boolean;
  progress: { position: number; at: number; isStraining: boolean };
}

const missingMotor = (port: string, present: Motor[]): RobotError =>
  new RobotError(
    'MOTOR_NOT_FOUND',
    `The EV3 has no motor on port ${port}${present.length > 0 ? `, only on ${present.map((motor) => motor.port).join(', ')}` : ''}. Check the cable, or name another port (EV3_LEFT_MOTOR and EV3_RIGHT_MOTOR are the wheels).`,
  );

/** One move, from claiming its motors until they are at rest again. */
export class Move {
  readonly #claim: Claim;
  #axes: Axis[] = [];
  #powerCap: number | undefined;
  #firstSteps: Step[] = [];

  /** Throws PORT_BUSY. */
  constructor(
    private readonly brick: Brick,
    private readonly services: HubServices,
    private readonly call: Call,
    private readonly plan: MovePlan,
  ) {
    this.#claim = brick.claims.take(
      call,
      plan.axes.map(({ port }) => port),
    );
  }

  async run(connect: () => Promise<Link>): Promise<MoveOutcome> {
    const { signal } = this.call;
    const cancel = (): void => this.#claim.end({ reason: 'stopped', note: messageOf(signal.reason) });
    const ended = new Promise<undefined>((resolve) =>
      this.#claim.signal.addEventListener('abort', () => resolve(undefined)),
    );
    signal.addEventListener('abort', cancel);
    if (signal.aborted) cancel();
    try {
      // A motor that was taken over is still running, so an open link is used even if this move has ended already.
      const link = this.#claim.ending ? this.brick.link : ((await Promise.race([connect(), ended])) ?? this.brick.link);
      this.brick.claims.confirm(this.#claim);
      if (link) await this.#drive(link).finally(() => this.#finish(link));
    } finally {
      signal.removeEventListener('abort', cancel);
      this.brick.claims.release(this.#claim);
    }
    const travel = this.plan.axes.map(({ port }) => {
      const axis = this.#axes.find(({ motor }) => motor.port === port);
      return { degrees: axis?.run ? axis.motor.position - axis.start : 0, position: axis?.motor.position };
    });
    return { ending: this.#claim.ending, travel, powerCap: this.#powerCap, firstSteps: this.#firstSteps };
  }

  get #motors(): Motor[] {
    return this.#axes.map(({ motor }) => motor);
  }

  async #drive(link: Link): Promise<void> {
    const { clock } = this.services;
    const present = await this.#findMotors(link);
    if (this.#claim.ending) return;
    const start = clock.now();
    const end = start + this.plan.seconds * 1000;
    await this.#begin(link, present, start);
    const lateness = clock.now() - start;
    for (;;) {
      const untilEnd = end + lateness - clock.now();
      await sleep(clock, untilEnd > 0 ? Math.min(POLL_MS, untilEnd) : POLL_MS / 4, this.#claim.signal).catch(() => {});
      if (this.#claim.ending) return;
      const now = clock.now();
      const reply = await link.exchange('motion', [...this.#nextSteps(now, end - now), ...readMotion(this.#motors)]);
      if (this.#claim.ending) return;
      this.#observe(reply);
      if (this.#isOver(now - end - lateness)) return;
    }
  }

  /** Afresh for every move, since a replug renames a motor's folder. Gives all that the brick has. */
  async #findMotors(link: Link): Promise<Motor[]> {
    const present = parseMotors(await link.exchange('motion', READ_MOTORS)).filter(({ maxSpeed }) => maxSpeed > 0);
    const at = this.services.clock.now();
    this.#axes = this.plan.axes.flatMap(({ port, ...axis }) => {
      const motor = present.find((one) => one.port === port);
      if (!motor) return [];
      const progress = { position: motor.position, at, isStraining: false };
      return [{ ...axis, motor, start: motor.position, wasRunning: false, progress }];
    });
    const missing = this.plan.axes.find(({ port }) => !present.some((motor) => motor.port === port));
    if (missing) throw missingMotor(missing.port, present);
    return present;
  }

  /** Another program's settings outlive it. Polarity also changes the sign of the position, so that is read again. */
  async #begin(link: Link, present: Motor[], now: number): Promise<void> {
    const settings = Object.entries({ polarity: 'normal', ramp_up_sp: 0, ramp_down_sp: 0, stop_action: 'brake' });
    this.#firstSteps = this.#nextSteps(now, this.plan.seconds * 1000);
    const reply = await link.exchange('motion', [
      ...this.#motors.flatMap(({ folder }) => settings.map(([name, value]) => ({ write: `${folder}/${name}`, value }))),
      this.brick.guardOnHangUp(present),
      ...readMotion(this.#motors),
      ...this.#firstSteps,
    ]);
    this.#read(reply);
    for (const axis of this.#axes) axis.start = axis.progress.position = axis.motor.position;
  }

  /** All set-points come before all commands, so that wheels start together, or not at all. */
  #nextSteps(now: number, msLeft: number): Step[] {
    const runs = this.#axes.flatMap((axis) => {
      const run = this.#nextRun(axis, now, msLeft);
      if (!run) return [];
      axis.run = { speed: run.speed, sentAt: now, until: now + run.ms };
      this.brick.noteRun(axis.run.until);
      return [{ ...run, folder: axis.motor.folder }];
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

  /** Undefined while the last run still does what is wanted. */
  #nextRun({ percent, degrees, motor, start, run }: Axis, now: number, msLeft: number): Run | undefined {
    if (msLeft <= 0) return undefined;
    const cap = this.services.settings().powerCap;
    if (Math.abs(percent) > cap) this.#powerCap = Math.min(cap, this.#powerCap ?? cap);
    // Wheels of two kinds still turn alike.
    const fullSpeed = Math.min(...this.#axes.map((axis) => axis.motor.maxSpeed));
    const topSpeed = Math.ceil((Math.min(cap, Math.abs(percent)) * fullSpeed) / 100);
    if (degrees !== undefined) {
      // The position was read as the last run began, and that run goes on until this one arrives.
      const sinceRead = run ? (run.speed * (Math.min(now, run.until) - run.sentAt)) / 1000 : 0;
      const [left, wasStopped] = [start + degrees - motor.position - sinceRead, run?.speed === 0];
      if (isCloseEnough(left, wasStopped)) return wasStopped ? undefined : { speed: 0, ms: 0 };
      const next = approach(left, topSpeed);
      return { ...next, ms: Math.min(next.ms, msLeft) };
    }
    const speed = Math.sign(percent) * topSpeed;
    const lease = LEASE_MS[this.plan.kind];
    const isCovered = run && run.until - now >= Math.min(msLeft - 1, lease * 0.75);
    return isCovered && run.speed === speed ? undefined : { speed, ms: Math.min(msLeft, lease) };
  }

  #read(reply: Reply): void {
    const axis = this.#axes.find(({ motor }) => reply.failed?.startsWith(`${motor.folder}/`));
    if (axis)
      assertDone(reply, `Check the cable of motor ${axis.motor.port}, and that the user is in the group ev3dev.`);
    for (const { motor } of this.#axes) {
      const motion = parseMotion(reply, motor.folder);
      if (!motion) throw missingMotor(motor.port, []);
      Object.assign(motor, motion);
    }
  }

  #observe(reply: Reply): void {
    this.#read(reply);
    const now = this.services.clock.now();
    for (const axis of this.#axes) {
      const { position, flags, port } = axis.motor;
      if (Math.abs(position - axis.progress.position) >= STALL.degrees || axis.run?.speed === 0)
        axis.progress = { position, at: now, isStraining: false };
      axis.progress.isStraining ||= flags.includes('stalled') || flags.includes('overloaded');
      if (axis.progress.isStraining && now - axis.progress.at > STALL.ms)
        this.#claim.end({ reason: 'stalled', note: `Motor ${port} is blocked, so the move was ended.` });
      const isCutShort = axis.wasRunning && !flags.includes('running') && now < (axis.run?.until ?? 0) - OVERRUN_MS;
      if (isCutShort && this.plan.kind === 'timed')
        this.#claim.end({ reason: 'stopped', note: `Something else on the brick stopped motor ${port}.` });
      axis.wasRunning ||= flags.includes('running');
    }
  }

  #isOver(msPastEnd: number): boolean {
    const { kind, seconds } = this.plan;
    const isRunning = this.#axes.some(({ motor }) => motor.flags.includes('running'));
    if (kind === 'timed') return msPastEnd >= (isRunning ? OVERRUN_MS : 0);
    // At rest as well, since a motor that rolls past its target has to come back.
    const isThere = ({ run, motor, start, degrees = 0 }: Axis): boolean =>
      run?.speed === 0 && motor.speed === 0 && isCloseEnough(start + degrees - motor.position, true);
    if (kind === 'travel' && this.#axes.every(isThere)) return true;
    const limit = kind === 'jog' ? "the person's run limit" : 'EV3_MAX_DURATION';
    if (msPastEnd >= 0) this.#claim.end({ reason: 'timeout', note: `It was ended after ${seconds} s by ${limit}.` });
    return msPastEnd >= 0;
  }

  /** Brakes only what is still this move's. The rest belongs to a stop, or to the move that took over. */
  async #finish(link: Link): Promise<void> {
    const isOwn = ({ port }: Pick<Motor, 'port'>): boolean => this.brick.claims.holderOf(port) === this.#claim;
    const own = this.#motors.filter(isOwn);
    await link.exchange('motion', brakeSteps(own.map(({ folder }) => folder)));
    await this.#claim.ending?.atRest;
    const motors = await confirmRest({ link, lane: 'motion', clock: this.services.clock }, isOwn);
    for (const axis of this.#axes) axis.motor = motors.find(({ folder }) => folder === axis.motor.folder) ?? axis.motor;
    this.brick.claims.release(this.#claim);
    await link.exchange('motion', [this.brick.guardOnHangUp(motors)]);
  }
}
