import type { MotionEnding } from '#main/hub/leases';
import type { StallWatch } from '#main/robot/stall-watch';
import type { MotorChannel } from '../channel';
import type { Control, Timing } from '../control';
import type { Pace } from '../pace';
import { driveInStep, type Wheel } from '../wheels-in-step';

/** Runs wheels at a fixed ratio, from the host. The firmware's sync loses its turn whenever the limit is renewed. */
export class SteerControl implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 8;
  readonly #wheels: (Wheel & { stall: StallWatch })[];

  constructor(
    wheels: readonly (Omit<Wheel, 'origin' | 'pace'> & { stall: StallWatch })[],
    private readonly pace: () => Pace,
  ) {
    this.channels = wheels.map(({ servo }) => servo.channel);
    this.#wheels = wheels.map((wheel) => ({ ...wheel, pace, origin: wheel.servo.channel.position }));
  }

  step(timing: Timing): MotionEnding | undefined {
    const pace = this.pace();
    for (const { servo, share, stall } of this.#wheels) {
      servo.prepare(timing);
      const ending = stall.checkAtSpeed(servo.channel.track.latest, share * pace.speed, servo.channel.strain, timing);
      if (ending) return ending;
    }
    driveInStep(this.#wheels, pace.speed);
    return undefined;
  }
}
