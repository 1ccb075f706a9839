// Decides what the motors of one motion are told next, and when that motion is over. It talks to no brick.
import { roundTo } from '#shared/numbers';
import { stopped, type MotionEnding } from '#main/hub/leases';
import type { Leg, MotionOrder } from '#main/robot/body';
import { AT_SOFT_LIMIT } from '#main/robot/soft-limits';
import { commonSpeed } from '#main/robot/wheels';
import { approach, isCloseEnough, RUN_MS, InStep, type Run } from './pacing';
import type { Motor, Session } from './session';

/** How long after its time a run may still show as running, before it is braked anyway. */
const OVERRUN_MS = 300;
/** Closer than this, each leg lands by itself. */
const LAST_DEGREES = 10;
/** A motor that has had power for this long and has not turned is not expected to. */
const STANDS_AFTER_MS = 40;
/** A timed move that had no power for more than both of these was not made. */
const MAY_LOSE = { share: 0.25, ms: 100 };

export interface Axis extends Leg {
  motor: Motor;
  start: number;
  isCautious: boolean;
  /** The last that was sent, and when it ends at the earliest. */
  run?: { speed: number; sentAt: number; until: number };
  wasRunning?: boolean;
  /** The motor's driven time at the start. */
  drivenBeforeMs?: number;
  /** Its position, and its driven time when that was first read. */
  seen?: { position: number; drivenMs: number };
  isStanding?: boolean;
}

/** The position was read as the last run began, and that run goes on until the next one arrives. */
function positionAt({ motor, run, isStanding }: Axis, now: number): number {
  return motor.position + (run && !isStanding ? (run.speed * (Math.min(now, run.until) - run.sentAt)) / 1000 : 0);
}

function noteStanding(axis: Axis): void {
  const { position, driven } = axis.motor;
  if (!driven) return;
  if (axis.seen?.position !== position) axis.seen = { position, drivenMs: driven.ms };
  axis.isStanding = driven.ms - axis.seen.drivenMs >= STANDS_AFTER_MS;
}

/** At rest as well, since a motor that rolls past its target has to come back. */
function isThere({ run, motor, target }: Axis): boolean {
  return target !== undefined && run?.speed === 0 && motor.speed === 0 && isCloseEnough(target - motor.position, true);
}

export class Pilot {
  readonly #inStep = new InStep();
  #isInStep: boolean;
  #checkedAt: number | undefined;

  /** `allowed` is asked afresh each time, so that a new power cap counts at once. */
  constructor(
    private readonly order: MotionOrder,
    public axes: Axis[],
    private readonly allowed: (power: number) => number,
    private readonly session: Pick<Session, 'longestRunMs' | 'stock'>,
  ) {
    this.#isInStep = axes.length > 1 && axes.every(({ share }) => share !== undefined);
  }

  /** Whether one motor can be taken from it while the others carry on. */
  get isDivisible(): boolean {
    return this.order.kind === 'run' && this.axes.every(({ share }) => share === undefined);
  }

  /** Those whose last run no longer does what is wanted. */
  nextRuns(now: number, msLeft: number): (Run & { axis: Axis; power: number })[] {
    if (msLeft <= 0) return [];
    const mostMs = Math.min(this.session.longestRunMs, RUN_MS[this.order.isTimed ? 'timed' : this.order.kind]);
    const inStep = this.#runsInStep(now);
    return this.axes.flatMap((axis, index) => {
      const { speed: wanted, ms } = inStep?.[index] ?? this.#runOf(axis, now);
      const { run, target, motor } = axis;
      const speed = Math.round(wanted / motor.speedStep) * motor.speedStep + 0;
      // With LEGO's firmware, each renewal also sets the power.
      const mayLast = target === undefined && !this.session.stock;
      const isCovered = speed === 0 || (mayLast && run && run.until - now >= Math.min(msLeft - 1, mostMs * 0.75));
      return isCovered && run?.speed === speed
        ? []
        : { axis, speed, power: this.allowed(axis.power), ms: speed === 0 ? 0 : Math.min(ms, msLeft, mostMs) };
    });
  }

  /** Is asked after a reading of the motors. */
  stall(now: number): MotionEnding | undefined {
    const cycleMs = now - (this.#checkedAt ?? now);
    this.#checkedAt = now;
    for (const axis of this.axes) {
      noteStanding(axis);
      const { motor, run } = axis;
      const [speed, at] = [run?.speed ?? 0, motor.driven?.pushedMs ?? now];
      const strain = motor.flags.includes('stalled') || motor.flags.includes('overloaded') ? Math.sign(speed) : 0;
      const stall = axis.stall.checkAtSpeed({ at, position: motor.position }, speed, strain, { now: at, cycleMs });
      if (stall) return stall;
    }
    return undefined;
  }

  /** Is asked after each reading but the first. */
  ending(now: number, msPastEnd: number): MotionEnding | undefined {
    const { kind, isTimed, mostDegrees = Infinity, timeoutMs } = this.order;
    for (const axis of this.axes) {
      const { motor, run, port } = axis;
      const isRunning = motor.flags.includes('running');
      const isCutShort = axis.wasRunning && !isRunning && now < (run?.until ?? 0) - OVERRUN_MS;
      if (isCutShort && axis.target === undefined)
        return { reason: 'stopped', note: `Something else on the brick stopped motor ${port}.` };
      axis.wasRunning = isRunning;
      if (Math.abs(motor.position - axis.start) >= mostDegrees)
        return { reason: 'max_ticks_reached', note: `It gave up after ${mostDegrees} degrees.` };
    }
    const stall = this.stall(now);
    if (stall) return stall;
    if (kind === 'move' && this.axes.every(isThere)) return { reason: 'reached' };
    if (kind !== 'move' && this.axes.some((axis) => axis.share !== 0 && isThere(axis))) return AT_SOFT_LIMIT;
    const isRunning = this.axes.some(({ motor }) => motor.flags.includes('running'));
    if (isTimed) return msPastEnd >= (isRunning ? OVERRUN_MS : 0) ? this.#timedEnding() : undefined;
    return msPastEnd >= 0
      ? { reason: 'timeout', note: `It ended at its time limit of ${timeoutMs / 1000} s.` }
      : undefined;
  }

  #timedEnding(): MotionEnding {
    const { timeoutMs } = this.order;
    const drivenMs = this.axes.flatMap((axis) => {
      const { motor, run, target = Infinity, drivenBeforeMs = 0 } = axis;
      // Near a soft limit, runs are cut short on purpose.
      const isFar = approach(target - motor.position, this.#topSpeed(axis), true).ms >= this.session.longestRunMs;
      return motor.driven && run?.speed && isFar ? motor.driven.ms - drivenBeforeMs : [];
    });
    const leastMs = Math.min(timeoutMs, ...drivenMs);
    if (timeoutMs - leastMs <= Math.max(MAY_LOSE.ms, MAY_LOSE.share * timeoutMs)) return { reason: 'reached' };
    const [ran, asked] = [leastMs, timeoutMs].map((ms) => roundTo(ms / 1000, 1));
    return stopped(`The computer or the link paused, so the motors ran for only ${ran} of ${asked} s.`);
  }

  /** Motors of two kinds still turn alike. */
  #topSpeed({ power }: Axis): number {
    return Math.ceil((Math.abs(this.allowed(power)) * Math.min(...this.axes.map(({ motor }) => motor.maxSpeed))) / 100);
  }

  #runOf(axis: Axis, now: number): Run {
    const { target, share, power, run, isCautious } = axis;
    if (target === undefined)
      return { speed: Math.round((share ?? Math.sign(power)) * this.#topSpeed(axis)), ms: Infinity };
    const left = target - positionAt(axis, now);
    // Over Bluetooth the forecast can be off by more than what is left, so it stops and looks before it turns back.
    const seemsPast = this.session.stock !== undefined && left * (run?.speed ?? 0) < 0;
    return seemsPast || isCloseEnough(left, run?.speed === 0)
      ? { speed: 0, ms: 0 }
      : approach(left, this.#topSpeed(axis), isCautious);
  }

  #runsInStep(now: number): Run[] | undefined {
    const legs = this.axes.map((axis) => {
      const { share = 0, start, motor, target } = axis;
      const position = positionAt(axis, now);
      const left = Math.abs(share) === 1 && target !== undefined ? (target - position) * share : Infinity;
      return { share, travel: position - start, maxSpeed: motor.maxSpeed, speed: this.#topSpeed(axis), left };
    });
    const left = Math.min(...legs.map((leg) => leg.left));
    this.#isInStep &&= left > LAST_DEGREES;
    if (!this.#isInStep) return undefined;
    const isCautious = this.axes.some((axis) => axis.isCautious);
    const { speed, ms } =
      left === Infinity ? { speed: commonSpeed(legs), ms: Infinity } : approach(left, commonSpeed(legs), isCautious);
    return this.#inStep.speeds(legs, speed, now).map((own) => ({ speed: own, ms }));
  }
}
