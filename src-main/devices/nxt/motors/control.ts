import type { MotionEnding } from '#main/hub/leases';
import type { Axis } from './axis';
import type { MotorChannel } from './channel';

/** The link as the control loop has measured it. */
export interface Timing {
  now: number;
  /** From one step to the next, leaning towards the worst of late. */
  cycleMs: number;
  /** From sending a command until the motor feels it. */
  delayMs: number;
}

/** One way of driving some motors. The loop samples them, then calls `step`. */
export interface Control {
  readonly channels: readonly MotorChannel[];
  /** The targets that it has, which the guard lands on if the hub is late. */
  readonly axes?: readonly Axis[];
  /** How long the loop may wait between steps. At 0 it is paced by the replies alone. */
  readonly pauseMs: number;
  /** Whether a motor that it was asked to stop may still be turning. */
  readonly isStopping?: boolean;
  /** Whether it only watches a shaft that is where it should be. */
  readonly isResting?: boolean;
  /** Whether it only takes power away, and so goes on whatever happens to the brick. */
  readonly releases?: boolean;
  step(timing: Timing): MotionEnding | undefined;
}
