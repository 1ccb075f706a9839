import { DEGREES_PER_SECOND_PER_POWER, type MotorChannel } from '../channel';
import type { Control, Ending, Timing } from '../control';
import type { StallWatch } from '../stall-watch';

/** Runs one motor at a power, by the firmware, and keeps its travel limit ahead of it. */
export class RunControl implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 10;

  constructor(
    private readonly channel: MotorChannel,
    private readonly power: () => number,
    private readonly regulated: boolean,
    private readonly stall: StallWatch,
  ) {
    this.channels = [channel];
  }

  step(timing: Timing): Ending | undefined {
    const power = this.power();
    const stall = this.stall.check(Math.sign(power), timing);
    if (!stall) this.channel.drive(power, this.regulated, Math.abs(power) * DEGREES_PER_SECOND_PER_POWER);
    return stall;
  }
}
