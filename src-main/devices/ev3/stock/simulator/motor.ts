// A motor under the firmware's regulator. The order of events is the firmware's, and the time constants are guesses.
import { clamp } from '#shared/numbers';
import { withinStops } from '#main/robot/world/mechanism';
import { dutyOf, MOTOR_TYPES } from '../protocol/parts';

export const TICK_MS = 2;
const LAG_MS = { large: 60, medium: 30, holding: 28, coasting: 150, measured: 12 };
/** In percent of the battery's voltage. */
const FRICTION = 6;
/** Of the hold, in °/s for each degree that it is off. */
const HOLD_GAIN = 18;
/** The regulator's power rises by these shares of the missing speed in each tick, and of any change in that. */
const REGULATOR = { windUp: 0.045, kick: 0.8 };

export interface Order {
  percent: number;
  isRegulated: boolean;
  /** Infinity for ever. */
  length: number;
  unit: 'ms' | 'degrees';
  brakes: boolean;
  hasRampDown?: boolean;
}

const slowsBeforeItsEnd = ({ brakes, hasRampDown }: Order): boolean => brakes && !hasRampDown;

export class SimulatedMotor {
  /** The truth, in degrees. */
  position = 0;
  speed = 0;
  /** The firmware's own figure, in percent. */
  power = 0;
  polarity = 1;
  endStops: readonly [least: number, most: number] = [-Infinity, Infinity];
  /** Its speed at a power, as a share of the usual one. */
  strength = 1;
  /** The percent of the battery's voltage that it takes to keep it there, while it is driven. */
  load: (position: number) => number = () => 0;
  #missing = 0;
  /** The regulator takes the speed from the last few counts. */
  #measured = 0;
  #zero = 0;
  #order: (Order & { done: number }) | undefined;
  #heldAt: number | undefined;

  constructor(public type: number) {}

  get state(): 'driven' | 'holding' | 'coasting' {
    return this.#order ? 'driven' : this.#heldAt === undefined ? 'coasting' : 'holding';
  }

  get isStill(): boolean {
    return !this.#order && this.speed === 0;
  }

  get count(): number {
    return Math.round(this.position - this.#zero);
  }

  get percent(): number {
    return Math.trunc(this.speed / this.#perPercent);
  }

  get #perPercent(): number {
    return (MOTOR_TYPES[this.type]?.maxSpeed ?? 1000) / 100;
  }

  clearCount(): void {
    this.#zero = this.position;
  }

  start(order: Order): void {
    [this.#order, this.#heldAt, this.#missing] = [{ ...order, done: 0 }, undefined, 0];
    if (!order.isRegulated) this.power = order.percent;
  }

  stop(brakes: boolean): void {
    [this.#order, this.#heldAt, this.power] = [undefined, brakes ? this.position : undefined, 0];
  }

  tick(): void {
    const order = this.#order;
    this.#measured += ((this.speed - this.#measured) * TICK_MS) / LAG_MS.measured;
    if (order) this.#setPower(order);
    const wanted = order ? this.#speedAtPower(order) : this.#holdingSpeed;
    const { state } = this;
    const lagMs = LAG_MS[state === 'driven' ? (this.type === 8 ? 'medium' : 'large') : state];
    this.speed += ((wanted - this.speed) * TICK_MS) / lagMs;
    const free = this.position + (this.speed * TICK_MS) / 1000;
    const reached = withinStops(this.position, free, this.endStops);
    const [turned, isBlocked] = [reached - this.position, reached !== free];
    this.position = reached;
    if (isBlocked || (!order && Math.abs(this.speed) < 2 && Math.abs(wanted) < 2)) this.speed = 0;
    if (!order) return;
    order.done += order.unit === 'ms' ? TICK_MS : turned * Math.sign(order.percent);
    // The firmware adds the speed to the time of a run that ends straight in the brake, also an opposing one.
    const isHeldOn = order.unit === 'ms' && slowsBeforeItsEnd(order);
    const lateMs = isHeldOn ? Math.max(0, -Math.sign(order.percent) * this.percent) : 0;
    if (order.done >= order.length + lateMs) this.stop(order.brakes);
  }

  /** The regulator goes on from the power that it finds, and never drives against its order. */
  #setPower(order: Order & { done: number }): void {
    const percent = this.#percentOf(order);
    const missing = percent - this.#measured / this.#perPercent;
    const regulated = this.power + REGULATOR.windUp * missing + REGULATOR.kick * (missing - this.#missing);
    this.#missing = missing;
    this.power = order.isRegulated ? clamp(regulated, percent < 0 ? -100 : 0, percent > 0 ? 100 : 0) : percent;
  }

  #speedAtPower({ isRegulated }: Order): number {
    const duty = Math.sign(this.power) * dutyOf(this.type, Math.abs(this.power), isRegulated);
    const left = duty * this.strength - this.load(this.position);
    return (left - clamp(left, -FRICTION, FRICTION)) * this.#perPercent;
  }

  get #holdingSpeed(): number {
    return ((this.#heldAt ?? this.position) - this.position) * HOLD_GAIN;
  }

  /** Before it brakes, the firmware lets no more percent through than milliseconds or half degrees are left. */
  #percentOf(order: Order & { done: number }): number {
    const { percent, length, done, unit } = order;
    const left = (length - done) * (unit === 'ms' ? 1 : 2);
    return slowsBeforeItsEnd(order) ? Math.sign(percent) * Math.min(Math.abs(percent), Math.max(5, left)) : percent;
  }
}
