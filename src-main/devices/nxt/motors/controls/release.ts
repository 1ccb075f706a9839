import type { MotionEnding } from '#main/hub/leases';
import type { MotorChannel } from '../channel';
import type { Control, Timing } from '../control';

/** Long enough for a motor that had only just been started, or that a program's end has released, to show it. */
const SHORTEST_BRAKING_MS = 30;
/** A load can keep a braked motor creeping for ever. */
const LONGEST_BRAKING_MS = 1500;
const LONGEST_WATCH_MS = 4000;

/** Takes the power off a motor, braking first if asked, and watches the encoder until it is at rest. */
export class ReleaseControl implements Control {
  readonly channels: MotorChannel[];
  readonly isStopping = true;
  readonly releases = true;
  readonly pauseMs = 5;
  #startedAt: number | undefined;
  #isBraking: boolean;

  constructor(
    private readonly channel: MotorChannel,
    private readonly brakesFirst: boolean,
  ) {
    this.channels = [channel];
    this.#isBraking = brakesFirst;
  }

  step({ now }: Timing): MotionEnding | undefined {
    const { channel } = this;
    const elapsedMs = now - (this.#startedAt ??= now);
    if (this.#isBraking) {
      channel.brake();
      this.#isBraking = elapsedMs < (channel.isObeying && channel.isAtRest ? SHORTEST_BRAKING_MS : LONGEST_BRAKING_MS);
      if (this.#isBraking) return undefined;
    }
    channel.coast();
    // Only the echo of that very command ends it.
    const isDone = channel.isObeying && (this.brakesFirst || channel.isAtRest);
    return isDone || elapsedMs > LONGEST_WATCH_MS ? { reason: 'reached' } : undefined;
  }
}
