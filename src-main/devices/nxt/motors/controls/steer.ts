import type { MotorChannel } from '../channel';
import type { Control, Ending, Timing } from '../control';
import type { Pace } from '../pace';
import type { StallWatch } from '../stall-watch';
import { driveInStep, type Wheel } from '../wheels-in-step';

/** A wheel that is asked for less can look stalled while it is not, so it is watched only once it is pushed hard. */
const WATCHED = { fromSpeed: 9, fromPwm: 35 };

/** Runs wheels at a fixed ratio, from the host. The firmware's sync loses its turn whenever the limit is renewed. */
export class SteerControl implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 8;
  readonly #wheels: (Wheel & { stall: StallWatch })[];

  constructor(
    wheels: readonly (Omit<Wheel, 'origin'> & { stall: StallWatch })[],
    private readonly pace: () => Pace,
  ) {
    this.channels = wheels.map(({ servo }) => servo.channel);
    this.#wheels = wheels.map((wheel) => ({ ...wheel, origin: wheel.servo.channel.position }));
  }

  step(timing: Timing): Ending | undefined {
    const pace = this.pace();
    for (const { servo, share, stall } of this.#wheels) {
      servo.prepare(timing);
      const { pwm } = servo.channel;
      const isAsked = Math.abs(share) * pace.speed >= WATCHED.fromSpeed;
      const isPushed = Math.abs(pwm) >= WATCHED.fromPwm;
      const ending = isAsked
        ? stall.check(Math.sign(share), timing)
        : stall.check(isPushed ? Math.sign(pwm) : 0, timing, 1);
      if (ending) return ending;
    }
    driveInStep(this.#wheels, pace.speed, pace);
    return undefined;
  }
}
