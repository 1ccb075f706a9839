import type { MotorChannel } from './channel';
import type { Ending } from './control';
import type { Servo } from './servo';
import { StallWatch } from './stall-watch';

/** A loop that has not asked for this long has stopped asking. */
const LOOP_PAUSE_MS = 1000;

/**
 * What carries over when a client changes its continuous run on one motor. Scripts do that many times a second, which
 * must neither restart the stall timer nor throw away what the servo has learnt.
 */
export class RunMemory {
  #watch: StallWatch | undefined;
  #servo: Servo | undefined;
  #isLooped = false;
  #askedAt = -Infinity;

  constructor(private readonly channel: MotorChannel) {}

  /** `isChange` is whether the motor is in a continuous run just now. */
  watch(timeoutMs: number, isChange: boolean): StallWatch {
    if (!isChange || !this.#watch) this.#watch = new StallWatch(this.channel, timeoutMs);
    this.#watch.timeoutMs = timeoutMs;
    this.#isLooped = isChange;
    return this.#watch;
  }

  servo(create: () => Servo, isChange: boolean): Servo {
    return (this.#servo = isChange && this.#servo?.isInCharge ? this.#servo : create());
  }

  /** The stall that ended a loop's run, for as long as that loop keeps asking for the same again. */
  standingStall(direction: number, now: number): Ending | undefined {
    const stall = this.#watch?.stall;
    const stands = this.#isLooped && stall?.direction === direction && now - this.#askedAt < LOOP_PAUSE_MS;
    this.#askedAt = now;
    return stands
      ? { ...stall.ending, note: `${stall.ending.note} It restarts after a stop, a reversal or a pause of a second.` }
      : undefined;
  }

  forget(): void {
    this.#watch = undefined;
  }
}
