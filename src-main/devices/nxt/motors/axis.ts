import { clamp } from '#shared/numbers';
import type { MotionEnding } from '#main/hub/leases';
import { StallWatch, isCreeping } from '#main/robot/stall-watch';
import type { Aim } from '../protocol/guard';
import type { MotorChannel } from './channel';
import type { Timing } from './control';
import { DEGREES_PER_SECOND_PER_POWER, type Pace } from './pace';
import type { Servo } from './servo';

/** Past each of these cycle times, the smallest push moves the shaft a degree further, and aiming finer would only hunt. */
const COARSER_AFTER_MS = [25, 100];
const SETTLE_MS = 40;
const SETTLED_SPEED = 10;
/** A shaft is left to itself only if it will end this near the target, which is nearer while it still turns. */
const LEFT_ALONE = { withinDegrees: 0.3, turningFromSpeed: 3, turningWithinDegrees: 0.2 };
/** Real gears can stick just beside the target. Each time this passes near it, one more degree is good enough. */
const PATIENCE = { ms: 700, nearDegrees: 5, mostExtraDegrees: 1 };

/** A braked shaft rolls on for its lag, which is about one and a half approach times. */
const CAUTION = { approachTimes: 2, leastSpeed: 30 };

/** On a slow link, finding the friction in the last degrees takes several round trips of gentle pushing. */
const FEELING_ITS_WAY = { fromCycleMs: 60, degrees: 20, pwm: 50, extraMs: 1000 };

/** Brings one servo to a target and knows when it has settled there. */
export class Axis {
  /** The error, in degrees, that is good enough just now. */
  tolerance = 0;
  /** The part of it that does not come from the link, and so holds for the guard too. */
  #patience = 0;
  readonly #stallMs: number;
  #settleMs = SETTLE_MS;
  #nearSince: number | undefined;
  #restingSince: number | undefined;

  /** `pace` is asked in every cycle, so that a new power cap counts at once. */
  constructor(
    readonly servo: Servo,
    readonly target: number,
    readonly pace: () => Pace,
    private readonly stall: StallWatch,
    /** Whether a plain brake must be able to stop it short of the target at any moment. */
    private readonly isCautious = false,
  ) {
    this.#stallMs = stall.timeoutMs;
  }

  get channel(): MotorChannel {
    return this.servo.channel;
  }

  get aim(): Aim {
    const { speed, force } = this.pace();
    return {
      target: Math.round(this.target),
      speed: Math.max(1, Math.round(speed / DEGREES_PER_SECOND_PER_POWER)),
      force,
    };
  }

  /** In whole degrees, by the encoder. */
  get error(): number {
    return Math.round(this.target) - this.channel.position;
  }

  get isSettled(): boolean {
    const { track } = this.channel;
    const restedMs = track.latest.at - (this.#restingSince ?? Infinity);
    const isSlow = this.channel.isSteered || Math.abs(this.servo.ahead.speed) < SETTLED_SPEED;
    return Math.min(restedMs, track.stillMs) >= this.#settleMs && isSlow;
  }

  get wantedSpeed(): number {
    const distance = Math.abs(this.target - this.servo.ahead.position);
    const cautious = CAUTION.leastSpeed + distance / (CAUTION.approachTimes * this.servo.approachTime);
    const topSpeed = Math.min(
      Math.max(this.pace().speed, DEGREES_PER_SECOND_PER_POWER),
      this.isCautious ? cautious : Infinity,
    );
    return clamp(this.servo.speedTowards(Math.round(this.target)), -topSpeed, topSpeed);
  }

  /** Takes in the latest sample. Gives an ending if the motor has stalled. */
  prepare(timing: Timing): MotionEnding | undefined {
    this.servo.prepare(timing);
    this.#nearSince = Math.abs(this.error) <= PATIENCE.nearDegrees ? (this.#nearSince ?? timing.now) : undefined;
    const waitedMs = timing.now - (this.#nearSince ?? timing.now);
    this.#patience = Math.min(PATIENCE.mostExtraDegrees, Math.floor(waitedMs / PATIENCE.ms));
    this.tolerance = COARSER_AFTER_MS.filter((ms) => timing.cycleMs > ms).length + this.#patience;
    this.#settleMs = Math.max(SETTLE_MS, timing.cycleMs);
    const { degrees, pwm, extraMs } = FEELING_ITS_WAY;
    const isFeelingItsWay =
      timing.cycleMs > FEELING_ITS_WAY.fromCycleMs &&
      Math.abs(this.error) < degrees &&
      Math.abs(this.channel.pwm) < pwm;
    this.stall.timeoutMs = this.#stallMs + (isFeelingItsWay ? extraMs : 0);
    const { latest } = this.channel.track;
    const { speed } = this.pace();
    if (isCreeping(speed)) return this.stall.checkAtSpeed(latest, speed, this.channel.strain, timing);
    return this.stall.check(
      latest,
      Math.abs(this.error) > this.tolerance ? Math.sign(this.error) : 0,
      timing,
      Math.abs(this.error) + 1,
    );
  }

  steer(timing: Timing): void {
    if (this.channel.isSteered) {
      const { at } = this.channel.track.latest;
      this.#restingSince = Math.abs(this.error) <= this.#patience ? (this.#restingSince ?? at) : undefined;
      this.#settleMs = SETTLE_MS;
      return;
    }
    const miss = Math.abs(this.servo.restingPoint - Math.round(this.target));
    const isTurning =
      this.#restingSince === undefined && Math.abs(this.servo.ahead.speed) > LEFT_ALONE.turningFromSpeed;
    const allowed = this.tolerance + (isTurning ? LEFT_ALONE.turningWithinDegrees : LEFT_ALONE.withinDegrees);
    if (Math.abs(this.error) <= this.tolerance && miss <= allowed) {
      this.#restingSince ??= timing.now + timing.delayMs;
      this.servo.rest();
    } else {
      this.#restingSince = undefined;
      this.servo.driveAt(this.wantedSpeed, this.pace());
    }
  }
}
