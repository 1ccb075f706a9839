import type { MotionEnding } from '#main/hub/leases';

/** More than a blocked gear train can rattle. */
const PROGRESS_DEGREES = 3;
/** A brick's regulation needs this long to start a motor at all. */
const SHORTEST_WAIT_MS = 250;
const MARGIN_MS = 100;
/** A motor that is asked for fewer degrees per second can look stalled while it is not. */
const CREEP_SPEED = 9;
/** A loop that has not asked for this long has stopped asking. */
const LOOP_PAUSE_MS = 1000;

export interface ShaftSample {
  at: number;
  position: number;
}

export interface Cycle {
  now: number;
  /** From one check to the next. */
  cycleMs: number;
}

/** Notices a driven motor that gets nowhere: blocked, overpowered, or not plugged in. */
export class StallWatch {
  stall: { direction: number; ending: MotionEnding } | undefined;
  #mark: (ShaftSample & { direction: number }) | undefined;

  constructor(
    private readonly port: string,
    public timeoutMs: number,
  ) {}

  /** `direction` is where the motor should be going, or 0 if it need not move. */
  check(
    { at, position }: ShaftSample,
    direction: number,
    cycle: Cycle,
    degreesLeft = Infinity,
  ): MotionEnding | undefined {
    const mark = this.#mark;
    const progress = Math.min(PROGRESS_DEGREES, degreesLeft / 5);
    if (
      !mark ||
      direction === 0 ||
      direction !== mark.direction ||
      direction * (position - mark.position) >= progress
    ) {
      this.#mark = { at: mark ? at : cycle.now, position, direction };
      return undefined;
    }
    // Progress counts from the furthest point back, so that reversing a heavy load is no stall.
    if (direction * (position - mark.position) < 0) mark.position = position;
    // The power must be off when the time is up, so the time to notice and to act comes out of it.
    const waitMs = this.timeoutMs - MARGIN_MS - Math.min(2.5 * cycle.cycleMs, this.timeoutMs / 3);
    if (at - mark.at < Math.max(SHORTEST_WAIT_MS, waitMs)) return undefined;
    const note = `Motor ${this.port} did not turn, so its power was cut. It is blocked, overloaded or not plugged in.`;
    this.stall = { direction, ending: { reason: 'stalled', note } };
    return this.stall.ending;
  }

  /** For a motor that is to turn at `speed`. One that only creeps is watched while it strains, in the direction `strain`. */
  checkAtSpeed(sample: ShaftSample, speed: number, strain: number, cycle: Cycle): MotionEnding | undefined {
    return isCreeping(speed) ? this.check(sample, strain, cycle, 1) : this.check(sample, Math.sign(speed), cycle);
  }
}

export const isCreeping = (speed: number): boolean => Math.abs(speed) < CREEP_SPEED;

/** Scripts change a continuous run many times a second, which must not restart its motor's stall timer. */
export class RunStalls {
  #watch: StallWatch | undefined;
  #isLooped = false;
  #askedAt = -Infinity;

  constructor(private readonly port: string) {}

  /** `isChange` is whether the motor is in a continuous run just now. */
  watch(timeoutMs: number, isChange: boolean): StallWatch {
    if (!isChange || !this.#watch) this.#watch = new StallWatch(this.port, timeoutMs);
    this.#watch.timeoutMs = timeoutMs;
    this.#isLooped = isChange;
    return this.#watch;
  }

  /** The stall that ended a loop's run, for as long as that loop keeps asking for the same again. */
  standing(direction: number, now: number): MotionEnding | undefined {
    const stall = this.#watch?.stall;
    const stands = this.#isLooped && stall?.direction === direction && now - this.#askedAt < LOOP_PAUSE_MS;
    this.#askedAt = now;
    if (!stands) return undefined;
    return {
      ...stall.ending,
      note: `${stall.ending.note} It restarts after a stop, a reversal or a pause of a second.`,
    };
  }

  forget(): void {
    this.#watch = undefined;
  }
}
