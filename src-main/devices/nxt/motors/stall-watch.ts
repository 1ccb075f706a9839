import type { MotorChannel } from './channel';
import type { Ending, Timing } from './control';

/** More than a blocked gear train can rattle. */
const PROGRESS_DEGREES = 3;
/** The firmware's regulation needs this long to start a motor at all. */
const SHORTEST_WAIT_MS = 250;
const MARGIN_MS = 100;

/** Notices a driven motor that gets nowhere: blocked, overpowered, or not plugged in. */
export class StallWatch {
  stall: { direction: number; ending: Ending } | undefined;
  #mark: { at: number; position: number; direction: number } | undefined;

  constructor(
    private readonly channel: MotorChannel,
    public timeoutMs: number,
  ) {}

  /** `direction` is where the motor should be going, or 0 if it need not move. */
  check(direction: number, timing: Timing, degreesLeft = Infinity): Ending | undefined {
    const { at, position } = this.channel.track.latest;
    const mark = this.#mark;
    const progress = Math.min(PROGRESS_DEGREES, degreesLeft / 5);
    if (
      !mark ||
      direction === 0 ||
      direction !== mark.direction ||
      direction * (position - mark.position) >= progress
    ) {
      this.#mark = { at: mark ? at : timing.now, position, direction };
      return undefined;
    }
    // Progress counts from the furthest point back, so that reversing a heavy load is no stall.
    if (direction * (position - mark.position) < 0) mark.position = position;
    // The power must be off when the time is up, so the time to notice and to act comes out of it.
    const waitMs = this.timeoutMs - MARGIN_MS - Math.min(2.5 * timing.cycleMs, this.timeoutMs / 3);
    if (at - mark.at < Math.max(SHORTEST_WAIT_MS, waitMs)) return undefined;
    const note = `Motor ${this.channel.port} did not turn, so its power was cut. It is blocked, overloaded or not plugged in.`;
    this.stall = { direction, ending: { reason: 'stalled', note } };
    return this.stall.ending;
  }
}
