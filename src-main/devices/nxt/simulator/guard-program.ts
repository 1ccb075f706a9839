// The simulator runs no bytecode, so this does step for step what guard/guard.nbc does. One suite tests both.
import type { TripCause } from '#shared/devices/nxt/protection';
import { clamp } from '#shared/numbers';
import { decodeOrders, encodeLedger, encodeStatus, LedgerMap, type Aim, type Orders } from '../protocol/guard';
import { BRAKE } from '../protocol/outputs';
import type { OutputPort } from './output-port';

const STEP_MS = { watching: 10, steering: 5, braking: 2 };
const LONG_PRESS_MS = 400;
const LEAVE_AFTER_MS = 20_000;
const PERCENT = 1000;
const EFFORT = { perSpeed: 111, perWantedSpeed: 60, perLackingSpeed: 220, pushPerLackingMillidegree: 5 };
const SPEED_PER_DEGREE = 14;
const NEAR_DEGREES = 10;
const SCREEN = ['   ROBOT GUARD', '', 'Brakes when the', 'computer is gone', '', 'While it drives', 'orange is STOP'];

/** The brick, as a program has it. */
export interface GuardsBrick {
  outputs: readonly OutputPort[];
  ledger: Buffer;
  orders: Buffer;
  status: Buffer;
  isOrangeDown(): boolean;
  draw(lines: string[]): void;
}

/** Lands and holds one motor. */
class Steering {
  isSteered = false;
  #speed = 0;
  #target = 0;
  #push = 0;
  #pwm = 0;

  constructor(private readonly output: OutputPort) {}

  follow(aim: Aim | undefined, turned: number, stepMs: number, isBraking: boolean): void {
    const { blockCount: position, power, limit } = this.output.state;
    const speed = Math.trunc((turned * 1000) / stepMs);
    const distance = Math.abs((aim?.target ?? Infinity) - position);
    const wasSteered = this.isSteered;
    if (wasSteered) {
      this.#speed = Math.trunc((2 * this.#speed + speed) / 3);
      this.isSteered = aim?.target === this.#target || distance <= NEAR_DEGREES;
      if (!this.isSteered && limit === 0 && power === this.#pwm && power !== 0) this.output.set(BRAKE);
    } else if (!isBraking && distance <= Math.trunc(Math.abs(speed) / 6) + NEAR_DEGREES) {
      this.isSteered = true;
      this.#speed = speed;
      this.#push = distance <= 1 && speed === 0 ? power * PERCENT : speed * (EFFORT.perSpeed - EFFORT.perWantedSpeed);
    }
    if (!aim || !this.isSteered) return;
    this.#target = aim.target;
    if (!isBraking) this.#steer(aim, aim.target - position, wasSteered ? turned : 0, stepMs);
  }

  #steer({ speed, force }: Aim, error: number, turned: number, stepMs: number): void {
    const wanted = clamp(error * SPEED_PER_DEGREE, -speed * 10, speed * 10);
    const growth = (wanted * stepMs - turned * 1000) * EFFORT.pushPerLackingMillidegree;
    const effort =
      wanted * EFFORT.perWantedSpeed + (wanted - this.#speed) * EFFORT.perLackingSpeed + this.#push + growth;
    const ownVoltage = this.#speed * EFFORT.perSpeed;
    const least = Math.max(-100 * PERCENT, Math.min(0, ownVoltage) - force * PERCENT);
    const most = Math.min(100 * PERCENT, Math.max(0, ownVoltage) + force * PERCENT);
    const bounded = clamp(effort, least, most);
    if ((effort - bounded) * growth <= 0) this.#push += growth;
    this.#pwm = Math.trunc(bounded / PERCENT) || 0 - Math.sign(this.#speed);
    this.output.set({ ...BRAKE, power: this.#pwm });
  }
}

export class GuardProgram {
  hasLeft = false;
  readonly #steerings: Steering[];
  #orders: Orders | undefined;
  #trip: TripCause | undefined;
  #counts = [0, 0, 0];
  #ticks = 0;
  #wasPressed = true;
  #heldMs = 0;
  #waitMs = 1;
  #steppedAt: number;
  #heardAt: number;
  #movedAt = 0;

  constructor(
    private readonly brick: GuardsBrick,
    now: number,
  ) {
    this.#steerings = brick.outputs.map((output) => new Steering(output));
    this.#steppedAt = this.#heardAt = now;
    brick.orders.fill(0);
    brick.ledger.fill(0);
    this.#writeLedger();
    brick.draw(SCREEN);
  }

  tick(now: number): void {
    const ms = now - this.#steppedAt;
    if (ms < this.#waitMs) return;
    this.#steppedAt = now;
    const [tripBefore, screenBefore] = [this.#trip, this.#orders?.screen ?? 0];
    const isSilent = this.#judge(now - this.#heardAt, ms);
    this.hasLeft = now - this.#heardAt > LEAVE_AFTER_MS && now - this.#movedAt > 1000;
    if (this.brick.orders[0] !== (this.#orders?.beat ?? 0)) {
      this.#heardAt = now;
      this.#orders = decodeOrders(this.brick.orders);
      if (this.#orders.clearsTrip) this.#trip = undefined;
      this.hasLeft = this.#orders.leaves;
    }
    const { aims = [], lateMs = 0, serial = 0, screen = 0 } = this.#orders ?? {};
    const isBraking = isSilent || this.#trip !== undefined;
    if (isBraking) for (const output of this.brick.outputs) output.set(BRAKE);

    const counts = this.brick.outputs.map((output) => output.counts.blockCount);
    const steers = this.#steerings.map((steering, port) => {
      const turned = (counts[port] ?? 0) - (this.#counts[port] ?? 0);
      if (turned !== 0) this.#movedAt = now;
      if (steering.isSteered || now - this.#heardAt >= lateMs) steering.follow(aims[port], turned, ms, isBraking);
      return steering.isSteered;
    });
    this.#counts = counts;
    encodeStatus({ trip: this.#trip, steers, serial, ticks: ++this.#ticks }).copy(this.brick.status);
    if (this.#movedAt === now || this.#trip !== tripBefore || this.hasLeft) this.#writeLedger();
    if ((this.#trip && this.#trip !== tripBefore) || screen !== screenBefore)
      this.brick.draw(this.#trip ? [...SCREEN, '*** STOPPED ***'] : SCREEN);
    this.#waitMs = STEP_MS[isBraking ? 'braking' : steers.includes(true) ? 'steering' : 'watching'];
  }

  /** Gives whether the silence calls for the brake. */
  #judge(silentMs: number, stepMs: number): boolean {
    const { brakesOnSilence = false, brakesOnButton = false, brakeMs = 0, tripMs = 0 } = this.#orders ?? {};
    if (brakesOnSilence && silentMs > tripMs) this.#trip ??= 'silence';
    const isPressed = this.brick.isOrangeDown();
    this.#heldMs = isPressed && brakesOnButton ? this.#heldMs + stepMs : 0;
    if (this.#heldMs > (this.#wasPressed ? LONG_PRESS_MS : 0)) this.#trip = 'button';
    this.#wasPressed = isPressed;
    return brakesOnSilence && silentMs > brakeMs;
  }

  #writeLedger(): void {
    const guardsPart = encodeLedger({ carried: [], counts: this.#counts, trip: this.#trip, hasLeft: this.hasLeft });
    guardsPart.copy(this.brick.ledger, LedgerMap.magic);
  }
}
