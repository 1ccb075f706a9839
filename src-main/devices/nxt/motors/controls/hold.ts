import type { MotionEnding } from '#main/hub/leases';
import { StallWatch } from '#main/robot/stall-watch';
import { Axis } from '../axis';
import type { MotorChannel } from '../channel';
import type { Control, Timing } from '../control';
import type { Pace } from '../pace';
import type { Servo } from '../servo';

const WATCH_MS = 20;
/** A settled shaft may give this much before it is pushed back, so that gear play does not keep the motor buzzing. */
const SLACK_DEGREES = 1;
const NEARLY_STOPPED = 60;
const STALL_TIMEOUT_MS = 1000;

/**
 * Keeps a position against a load. The firmware's own hold gives way by tens of degrees and ignores the travel limit,
 * so this one runs on the host.
 */
export class HoldControl implements Control {
  readonly channels: MotorChannel[];
  isResting: boolean;
  isStopping: boolean;
  #servo: Servo | undefined;
  #axis: Axis | undefined;
  #brakedAt: number | undefined;

  /** It carries on from an axis that has `settled`. Without one, it holds wherever it can stop. */
  constructor(
    private readonly channel: MotorChannel,
    private readonly createServo: () => Servo,
    private readonly pace: () => Pace,
    settled?: Axis,
  ) {
    this.channels = [channel];
    this.isResting = settled !== undefined;
    this.isStopping = !this.isResting;
    this.#axis = settled;
  }

  get axes(): Axis[] {
    return this.#axis ? [this.#axis] : [];
  }

  get pauseMs(): number {
    return this.isResting ? WATCH_MS : 0;
  }

  step(timing: Timing): MotionEnding | undefined {
    let axis = this.#axis;
    if (!axis) {
      this.#slowDown(timing);
      return undefined;
    }
    if (this.isResting && Math.abs(axis.error) <= Math.max(SLACK_DEGREES, axis.tolerance)) {
      axis.servo.prepare(timing);
      axis.servo.repeat();
      return undefined;
    }
    if (this.isResting) axis = this.#aim(axis.servo, axis.target);
    const stall = axis.prepare(timing);
    if (stall) return stall;
    axis.steer(timing);
    this.isResting = axis.isSettled;
    if (this.isResting) this.isStopping = false;
    return undefined;
  }

  /** The brake goes out at once. The servo starts from the first sample after it. */
  #slowDown(timing: Timing): void {
    this.#brakedAt ??= timing.now;
    if (!this.#servo && this.channel.track.latest.at <= this.#brakedAt) return this.channel.brakeKeepingCounts();
    const servo = (this.#servo ??= this.createServo());
    servo.prepare(timing);
    servo.driveAt(0, { ...this.pace(), speed: 0 });
    const hasSlowed = Math.abs(servo.ahead.speed) < NEARLY_STOPPED && this.channel.track.speed !== undefined;
    if (hasSlowed || timing.now - this.#brakedAt > STALL_TIMEOUT_MS / 2) this.#aim(servo, servo.restingPoint);
  }

  #aim(servo: Servo, target: number): Axis {
    return (this.#axis = new Axis(servo, target, this.pace, new StallWatch(this.channel.port, STALL_TIMEOUT_MS)));
  }
}
