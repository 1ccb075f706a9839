import type { MotorChannel } from '../channel';
import type { Control, Ending, Timing } from '../control';
import { StallWatch } from '../stall-watch';
import { driveInStep, type Wheel } from '../wheels-in-step';

/** A wheel that is asked for less can look stalled while it is not. */
const SLOWEST_WATCHED_SPEED = 9;

/** Runs wheels at a fixed ratio, from the host. The firmware's sync loses its turn whenever the limit is renewed. */
export class SteerControl implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 8;
  readonly #wheels: (Wheel & { stall: StallWatch })[];

  constructor(
    wheels: readonly Omit<Wheel, 'origin'>[],
    private readonly speed: () => number,
    stallTimeoutMs: number,
  ) {
    this.channels = wheels.map(({ servo }) => servo.channel);
    this.#wheels = wheels.map(({ servo, share }) => ({
      servo,
      share,
      origin: servo.channel.position,
      stall: new StallWatch(servo.channel, stallTimeoutMs),
    }));
  }

  step(timing: Timing): Ending | undefined {
    const speed = this.speed();
    for (const { servo, share, stall } of this.#wheels) {
      servo.prepare(timing);
      const ending = stall.check(Math.abs(share) * speed >= SLOWEST_WATCHED_SPEED ? Math.sign(share) : 0, timing);
      if (ending) return ending;
    }
    driveInStep(this.#wheels, speed, speed);
    return undefined;
  }
}
