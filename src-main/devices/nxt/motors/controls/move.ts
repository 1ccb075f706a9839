import type { MotionEnding } from '#main/hub/leases';
import { LEAST_PACING_SHARE } from '#main/robot/wheels';
import type { Axis } from '../axis';
import type { MotorChannel } from '../channel';
import type { Control, Timing } from '../control';
import { driveInStep, type Wheel } from '../wheels-in-step';

/** Closer than this, each wheel settles by itself. */
const LAST_DEGREES = 4;

/** Moves motors to their targets, each at its own pace or all in step. */
export class MoveControl implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 0;
  #wheels: (Wheel & { axis: Axis })[] | undefined;

  /** With `shares`, one for each axis, they keep in step. Their paces must be in the same proportion. */
  constructor(
    readonly axes: readonly Axis[],
    shares?: readonly number[],
  ) {
    this.channels = axes.map(({ servo }) => servo.channel);
    const longest = Math.max(...axes.map(({ error }) => Math.abs(error)));
    this.#wheels =
      shares &&
      axes.map((axis, index) => {
        const share = shares[index] ?? 0;
        return { axis, servo: axis.servo, pace: axis.pace, share, origin: axis.target - share * longest };
      });
  }

  step(timing: Timing): MotionEnding | undefined {
    const stall = this.axes.map((axis) => axis.prepare(timing)).find((ending) => ending !== undefined);
    if (stall) return stall;
    const pacers = this.#wheels?.filter(({ share }) => Math.abs(share) >= LEAST_PACING_SHARE) ?? [];
    const isLanding = ({ axis, servo, share }: Wheel & { axis: Axis }): boolean =>
      axis.channel.isSteered || (axis.target - servo.ahead.position) / share <= LAST_DEGREES;
    if (pacers.some(isLanding)) this.#wheels = undefined;
    if (this.#wheels) {
      driveInStep(this.#wheels, Math.min(...pacers.map(({ axis, share }) => axis.wantedSpeed / share)));
      return undefined;
    }
    for (const axis of this.axes) axis.steer(timing);
    return this.axes.every((axis) => axis.isSettled) ? { reason: 'reached' } : undefined;
  }
}
