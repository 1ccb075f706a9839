import { clamp } from '#shared/numbers';
import type { MotorChannel } from './channel';
import type { Timing } from './control';
import { MotorModel, type Estimate } from './motor-model';
import type { Pace } from './pace';

/** Each command aims this many cycles ahead. Less would make a late cycle overshoot. */
const HORIZON_CYCLES = { quick: 1.5, long: 2, longFromMs: 100 };
const SHORTEST_HORIZON_MS = 14;
/** Closing in at this share of the motor's lag needs about half of the reverse power, which leaves the rest for errors. */
const APPROACH_SHARE_OF_LAG = 0.7;
/** Below this speed, the direction of friction is that of the next push. */
const CREEP_SPEED = 8;
/** A shaft that nobody has watched lately could be doing anything. */
const UNKNOWN_SPEED_DOUBT = 300;
/** A shaft is stuck when it has not counted in the time that it should have taken for this many degrees. */
const STUCK = { degrees: 2, leastMs: 60, mostMs: 250, leastSpeed: 2 };
const BREAKAWAY = { firstPercent: 3, growth: 1.8, mostPercent: 15 };
const BLOCKED_AFTER_MS = 20;
const STILL_ENOUGH_TO_BRAKE_MS = 20;

/** Drives one motor by PWM from the host. In each cycle: `prepare`, ask what is possible, then `driveAt` or `rest`. */
export class Servo {
  /** At the moment when a command that is sent now takes effect. */
  ahead: Estimate;
  readonly #model: MotorModel;
  #observedAt: number;
  #landsAt = 0;
  #pwm = 0;
  #nextPush = BREAKAWAY.firstPercent;
  #revision = -1;
  readonly #start: number;
  #overruled: number;
  #stuckAfterMs = 0;
  #pushingSince = Infinity;
  #horizon = SHORTEST_HORIZON_MS / 1000;

  /** The channel must have a fresh sample. */
  constructor(
    readonly channel: MotorChannel,
    volts: number,
  ) {
    const { latest, speed } = channel.track;
    this.#observedAt = latest.at;
    this.#start = latest.position;
    this.#overruled = channel.overruled;
    this.#model = new MotorModel({
      at: latest.at,
      position: latest.position,
      speed: speed ?? 0,
      speedDoubt: speed === undefined ? UNKNOWN_SPEED_DOUBT : speed === 0 ? undefined : 30 + Math.abs(speed) / 5,
      pwm: channel.pwm,
      bias: speed === 0 ? -channel.pwm : 0,
      volts,
    });
    this.ahead = this.#model.forecast(latest.at);
  }

  /** Whether the motor's latest command is this servo's. */
  get isInCharge(): boolean {
    return this.channel.revision === this.#revision;
  }

  prepare({ now, delayMs, cycleMs }: Timing): void {
    const { at, position, doubtMs } = this.channel.track.latest;
    const { overruled, track, pwm } = this.channel;
    if (overruled !== this.#overruled) {
      // What the motor did meanwhile was not under these commands, and would teach the model a wrong load.
      this.#model.restart({ at, position, speed: track.speed ?? 0, speedDoubt: UNKNOWN_SPEED_DOUBT, pwm });
      this.#overruled = overruled;
      this.#pushingSince = Infinity;
    } else if (at > this.#observedAt) {
      this.#model.observe(at, position, doubtMs);
      this.#breakAwayIfStuck(at);
    }
    this.#observedAt = at;
    this.#landsAt = now + delayMs;
    const cycles = cycleMs < HORIZON_CYCLES.longFromMs ? HORIZON_CYCLES.quick : HORIZON_CYCLES.long;
    this.#horizon = Math.max(SHORTEST_HORIZON_MS, cycles * cycleMs) / 1000;
    this.ahead = this.#model.forecast(this.#landsAt);
  }

  /** The time constant, in seconds, with which a position error is closed. */
  get approachTime(): number {
    const cautiousLag = this.#lag * Math.exp(this.#model.lagDoubt);
    return Math.max(APPROACH_SHARE_OF_LAG * cautiousLag, this.#horizon);
  }

  /** Where the shaft would come to rest under `rest`. */
  get restingPoint(): number {
    const { position, speed, friction } = this.ahead;
    const drag = Math.max(1, this.#gain * friction);
    const slowedByFriction = drag * Math.log(1 + Math.abs(speed) / drag);
    return position + this.#lag * (speed - Math.sign(speed) * slowedByFriction);
  }

  /** The speed to have at the horizon, so that the distance then left is that speed times `approachTime`. */
  speedTowards(target: number): number {
    const carried = this.#lag * (1 - this.#kept);
    const perFinalSpeed = (this.#horizon - carried) / (1 - this.#kept);
    const perPresentSpeed = carried - this.#kept * perFinalSpeed;
    return (target - this.ahead.position - this.ahead.speed * perPresentSpeed) / (this.approachTime + perFinalSpeed);
  }

  /** The speed that this PWM would give at the horizon. */
  speedUnder(pwm: number): number {
    const { speed, bias, friction } = this.ahead;
    const finalSpeed = this.#gain * (pwm + bias - friction * Math.sign(pwm));
    return finalSpeed + (speed - finalSpeed) * this.#kept;
  }

  /** Sends the PWM that gives `wanted` at the horizon, as far as the pace's force allows. */
  driveAt(wanted: number, { speed: topSpeed, force }: Pace): void {
    const { speed, bias, friction } = this.ahead;
    const finalSpeed = (wanted - speed * this.#kept) / (1 - this.#kept);
    const direction = Math.sign(Math.abs(speed) > CREEP_SPEED ? speed + wanted : wanted);
    this.#stuckAfterMs = clamp((STUCK.degrees / Math.abs(wanted)) * 1000, STUCK.leastMs, STUCK.mostMs);
    this.#pushingSince = Math.abs(wanted) > STUCK.leastSpeed ? Math.min(this.#pushingSince, this.#landsAt) : Infinity;
    // A turning motor's own voltage takes away from its force. The model would credit a blocked one with some too.
    const ownVoltage = (this.channel.track.stillMs < BLOCKED_AFTER_MS && this.#hasTurned ? speed : 0) / this.#gain;
    const pwm = finalSpeed / this.#gain - bias + friction * direction;
    this.#send(clamp(pwm, Math.min(0, ownVoltage) - force, Math.max(0, ownVoltage) + force), topSpeed);
  }

  /** Shorts the motor, or balances a steady torque that friction will not hold. */
  rest(): void {
    const { bias, friction } = this.ahead;
    this.#pushingSince = Infinity;
    this.#send(Math.abs(bias) < friction ? 0 : -bias, 0);
  }

  /** Keeps the PWM as it is, and sends it again if the brick has lost it. */
  repeat(): void {
    this.#send(this.#pwm, 0);
  }

  /** Each extra push waits until a sample can show what the last one did, or a slow link would pile them up. */
  #breakAwayIfStuck(sampledAt: number): void {
    const { stillMs } = this.channel.track;
    if (stillMs === 0) this.#nextPush = BREAKAWAY.firstPercent;
    if (Math.min(stillMs, sampledAt - this.#pushingSince) < this.#stuckAfterMs) return;
    this.#model.addFriction(this.#nextPush);
    this.#nextPush = Math.min(BREAKAWAY.mostPercent, this.#nextPush * BREAKAWAY.growth);
    this.#pushingSince = Infinity;
  }

  #send(exact: number, topSpeed: number): void {
    if (this.channel.isSteered) return;
    this.#pwm = exact;
    let pwm = Math.round(clamp(exact, -100, 100));
    // After power 0, the next command makes the firmware drop the counts of one tick. So 0 is only for a still shaft.
    if (pwm === 0 && this.channel.track.stillMs < STILL_ENOUGH_TO_BRAKE_MS)
      pwm = Math.sign(exact) || -Math.sign(this.ahead.speed) || 1;
    if (pwm === 0) this.channel.brake();
    else this.channel.drive(pwm, topSpeed);
    this.#revision = this.channel.revision;
    this.#model.apply(this.#landsAt, pwm);
  }

  get #hasTurned(): boolean {
    return this.channel.position !== this.#start;
  }

  get #lag(): number {
    return Math.exp(this.ahead.logLag);
  }

  get #gain(): number {
    return Math.exp(this.ahead.logGain);
  }

  /** The share of a speed difference that is left at the horizon. */
  get #kept(): number {
    return Math.exp(-this.#horizon / this.#lag);
  }
}
