import type { Axis } from '../axis';
import type { MotorChannel } from '../channel';
import type { Control, Ending, Timing } from '../control';
import { driveInStep, type Wheel } from '../wheels-in-step';

/** Closer than this, each wheel settles by itself. */
const LAST_DEGREES = 4;

/** Moves motors to their targets, each at its own pace or all in step. */
export class MoveControl implements Control {
  readonly channels: MotorChannel[];
  readonly pauseMs = 0;
  #wheels: (Wheel & { axis: Axis })[] | undefined;

  /** `inStep` needs axes that have about equally far to go, at one pace. */
  constructor(
    readonly axes: readonly Axis[],
    inStep: boolean,
  ) {
    this.channels = axes.map(({ servo }) => servo.channel);
    if (!inStep) return;
    const distance = Math.min(...axes.map(({ error }) => Math.abs(error)));
    this.#wheels = axes.map((axis) => {
      const share = Math.sign(axis.error);
      return { axis, servo: axis.servo, share, origin: axis.target - share * distance };
    });
  }

  step(timing: Timing): Ending | undefined {
    const stall = this.axes.map((axis) => axis.prepare(timing)).find((ending) => ending !== undefined);
    if (stall) return stall;
    const isLanding = ({ axis, servo, share }: Wheel & { axis: Axis }): boolean =>
      axis.channel.isSteered || share * (axis.target - servo.ahead.position) <= LAST_DEGREES;
    if (this.#wheels?.some(isLanding)) this.#wheels = undefined;
    const [first] = this.axes;
    if (this.#wheels && first) {
      const wanted = Math.min(...this.#wheels.map(({ axis, share }) => axis.wantedSpeed * share));
      driveInStep(this.#wheels, wanted, first.pace());
      return undefined;
    }
    for (const axis of this.axes) axis.steer(timing);
    return this.axes.every((axis) => axis.isSettled) ? { reason: 'reached' } : undefined;
  }
}
