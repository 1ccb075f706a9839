// Chooses the power of one motor while it turns one way. The brick's regulator answers an obstacle with full force, and
// its power cannot be read or limited. So the power is chosen here, and the regulator only trims it where a motor that is
// blocked for the whole command, with no renewal to follow, could not get too much. Speeds are in percent, and so is the
// duty, the share of the battery's voltage.
import { clamp } from '#shared/numbers';
import { dutyOf, powerOf } from './protocol/parts';
import { LONGEST_RUN_MS } from './protocol/runs';

/** Less would not move a robot at all. */
const LEAST_POWER = 30;
/** A motor that turns may get this multiple of its power, since its speed takes up some of the voltage. */
const HEADROOM = 1.5;
/** What the regulator adds for each percent of missing speed: at once, and in each millisecond. */
const REGULATOR = { kick: 0.8, perMs: 0.033 };
const LEAST_CYCLE_MS = 40;
const SHORTEST_MS = 10;
/** In less time, a slow motor's count says too little. */
const LEAST_SAMPLE_MS = 30;
/** A motor follows its power about this much later. */
const LAG_MS = 60;
const SETTLES_MS = 2 * LAG_MS;
/** A load needs more duty at speed, and twice as much at this one as at rest. So it is overrated least at a target. */
const LOAD_DOUBLES_AT = 40;
const CREEP_SPEED = 2;
const GENTLE_DUTY = 50;
/** A motor that goes backwards and keeps more of its speed than this is being pulled, and not just turning round. */
const SLOWING_SHARE = 0.9;
const FIRST_LOAD = 0.07;
/** Duty per second: for each percent of missing speed up to `mostMissing`, or for each of its power if it stands. */
const LEARNING = { alone: 4, regulated: 9, mostMissing: 6, standing: 2 };

/** A longer time between readings counts as this one, since a correction then comes late and would overshoot. */
export const LONGEST_STEP_MS = 60;

/** Forwards is the way that it is driven. */
export interface Reading {
  at: number;
  brickMs: number;
  /** It had power all the time since the reading before. */
  isUnbroken: boolean;
  /** In the degrees of a second at 1 %. */
  travel: number;
  /** As the brick has it. */
  speed: number;
  /** It should have turned by now, and has not. */
  isStanding: boolean;
}

export interface Order {
  speed: number;
  /** That of the whole move, which sets its force also while it slows down. */
  power: number;
  ms: number;
}

export interface Setting {
  power: number;
  isRegulated: boolean;
  /** It can be less than was ordered. */
  ms: number;
}

export class Throttle {
  /** It creeps or is landing, and has force to spare. */
  isGentle = false;
  #orders: { at: number; speed: number }[] = [];
  #last: Reading | undefined;
  #speed = 0;
  #load = FIRST_LOAD;
  #isLimited = false;
  #isRegulated = false;

  constructor(private readonly type: number) {}

  next({ speed, power: asked, ms }: Order, reading: Reading, now: number): Setting {
    const force = clamp(Math.round(Math.abs(asked)), LEAST_POWER, 100);
    const isCreeping = speed <= CREEP_SPEED || 2 * speed < Math.abs(asked);
    this.#learn(reading, speed, force, isCreeping);
    const before = this.#orders.at(-1) ?? { at: now, speed };
    this.#orders.push({ at: now, speed });
    const cycleMs = Math.max(LEAST_CYCLE_MS, now - before.at);
    const slowing = (Math.max(0, before.speed - speed) * LAG_MS) / cycleMs;
    const wanted = speed - slowing + this.#load * (LOAD_DOUBLES_AT + speed);

    const most = dutyOf(this.type, Math.min(100, Math.floor(HEADROOM * force)), false);
    const ceiling = Math.min(most, dutyOf(this.type, force, false) + Math.max(0, this.#speed));
    const missing = speed + Math.max(0, -reading.speed);
    const safeMs = most >= 100 ? ms : Math.floor(((most - wanted) / missing - REGULATOR.kick) / REGULATOR.perMs);
    // Without the regulator, the least duty of a medium motor is too much for a slow one. It gets shorter commands.
    const needsRegulator = wanted < dutyOf(this.type, 1, false) && safeMs >= SHORTEST_MS;
    this.#isLimited = wanted >= ceiling;
    this.isGentle = isCreeping && wanted < Math.min(ceiling, GENTLE_DUTY);
    this.#isRegulated = !this.#isLimited && (safeMs >= ms || needsRegulator);
    const power = powerOf(this.type, Math.min(wanted, ceiling), this.#isRegulated);
    return {
      power: clamp(Math.round(power), 1, 100),
      isRegulated: this.#isRegulated,
      ms: this.#isRegulated ? Math.min(ms, safeMs) : ms,
    };
  }

  /** The mean of the speeds that it was given. */
  #orderedBetween(from: number, to: number): number {
    const parts = this.#orders.map(({ at, speed }, index) => {
      const until = Math.min(to, this.#orders[index + 1]?.at ?? to);
      return speed * Math.max(0, until - Math.max(from, at));
    });
    return parts.reduce((sum, part) => sum + part, 0) / (to - from);
  }

  #learn(reading: Reading, speed: number, force: number, isCreeping: boolean): void {
    const last = (this.#last ??= reading);
    const sinceMs = (reading.brickMs - last.brickMs) | 0;
    if (sinceMs < LEAST_SAMPLE_MS || reading.at <= last.at) return;
    this.#last = reading;
    const speedBefore = this.#speed;
    this.#speed = (1000 * (reading.travel - last.travel)) / sinceMs;
    const isPulledBack = this.#speed < 0 && speedBefore < 0 && this.#speed < SLOWING_SHARE * speedBefore;
    const isDue = this.#orderedBetween(last.at - LAG_MS, reading.at - LAG_MS) > 0;
    const earlier = this.#orderedBetween(last.at - SETTLES_MS, reading.at - SETTLES_MS);
    this.#orders = this.#orders.filter((_, index, all) => (all[index + 1]?.at ?? Infinity) > reading.at - SETTLES_MS);
    const { alone, regulated, mostMissing, standing } = LEARNING;
    // A motor that is on its way from one speed to the next says nothing of its load.
    const nearest = clamp(this.#speed, Math.min(earlier, speed), Math.max(earlier, speed));
    const missing = clamp(nearest - this.#speed, -mostMissing, reading.isUnbroken ? mostMissing : 0);
    // Nothing pulls a motor along that stands.
    if (reading.isStanding) this.#load = Math.max(this.#load, FIRST_LOAD);
    const isStuck = (reading.isStanding || isPulledBack) && isDue;
    // Unless it creeps, a motor that gets nowhere is to get its whole force before it counts as stalled.
    const seconds = Math.min(sinceMs, isStuck && !isCreeping ? LONGEST_RUN_MS : LONGEST_STEP_MS) / 1000;
    const rate = isStuck ? standing * force : missing * (this.#isRegulated ? regulated : alone);
    if (rate < 0 || !this.#isLimited) this.#load += (rate * seconds) / (LOAD_DOUBLES_AT + speed);
    // A load that pulls the motor along can take all of its power away, and no more.
    this.#load = Math.max(this.#load, -speed / (LOAD_DOUBLES_AT + speed));
  }
}
