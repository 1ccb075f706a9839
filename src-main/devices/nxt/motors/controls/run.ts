import { clamp } from '#shared/numbers';
import type { MotionEnding } from '#main/hub/leases';
import type { StallWatch } from '#main/robot/stall-watch';
import type { MotorChannel } from '../channel';
import type { Control, Timing } from '../control';
import { DEGREES_PER_SECOND_PER_POWER, type Pace } from '../pace';
import type { Servo } from '../servo';

/** Making up for lost degrees keeps two wheels straight. More would have a freed motor race. */
const CATCH_UP = { mostDegrees: 20, seconds: 0.3, mostShareOfSpeed: 0.08 };

/** Runs one motor at a plain PWM, and keeps its travel limit ahead of it. */
export class UnregulatedRun implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 10;

  constructor(
    private readonly channel: MotorChannel,
    private readonly power: () => number,
    private readonly stall: StallWatch,
  ) {
    this.channels = [channel];
  }

  step(timing: Timing): MotionEnding | undefined {
    const power = this.power();
    const stall = this.stall.check(this.channel.track.latest, Math.sign(power), timing);
    if (power === 0) this.channel.brakeKeepingCounts();
    else if (!stall) this.channel.drive(power, Math.abs(power) * DEGREES_PER_SECOND_PER_POWER);
    return stall;
  }
}

/** Keeps one motor at a speed. The firmware's own regulator would meet any obstacle with full force. */
export class RegulatedRun implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 10;
  /** Where the shaft should be, and when. */
  #due: { position: number; at: number } | undefined;

  constructor(
    private readonly servo: Servo,
    private readonly power: () => number,
    private readonly pace: () => Pace,
    private readonly stall: StallWatch,
  ) {
    this.channels = [servo.channel];
  }

  step(timing: Timing): MotionEnding | undefined {
    const { servo } = this;
    const power = this.power();
    const stall = this.stall.check(servo.channel.track.latest, Math.sign(power), timing);
    if (stall) return stall;
    servo.prepare(timing);
    const pace = this.pace();
    const speed = Math.sign(power) * pace.speed;
    const { position } = servo.ahead;
    const due = this.#due ? this.#due.position + (speed * (timing.now - this.#due.at)) / 1000 : position;
    const behind = clamp(due - position, -CATCH_UP.mostDegrees, CATCH_UP.mostDegrees);
    this.#due = { position: position + behind, at: timing.now };
    const most = CATCH_UP.mostShareOfSpeed * pace.speed;
    servo.driveAt(speed + clamp(behind / Math.max(CATCH_UP.seconds, 2 * servo.approachTime), -most, most), pace);
    servo.channel.regulatedPower = power;
    return undefined;
  }
}
