// Says when a command's runs must end, on the brick's clock. A reply was made before it came, so the brick's clock is at
// least what it said plus the time since. Counting from there errs only towards an earlier end, whatever the link does.
import { RobotError } from '#shared/errors';
import type { Clock } from '#main/platform/clock';
import { brickTime, together, type Operation } from './protocol/operations';
import { endRunsAt } from './protocol/runs';

/** From the moment that a command leaves. The rest of 250 ms is for the ticks of the brick's motor driver. */
const ENDS_WITHIN_MS = 246;
/** The brick's clock is taken to run at least this fast. Two crystals differ by far less. */
const SLOWEST_RATE = 0.999;
/** Runs that get less than this from each command would only twitch. One such command is a hiccup. */
const TOO_LITTLE = { ms: 30, times: 2 };
/** The firmware slows a fast motor down over the last 100 ms of a run. */
const RENEWAL = { beforeEndMs: 100, leastMs: 20 };

export class Deadlines {
  /** How long the last command that was answered could still drive when it arrived. */
  msLeft = ENDS_WITHIN_MS;
  #timesTooLittle = 0;
  /** The reading that came back soonest, of those that still hold. */
  #best: { brickMs: number; at: number } | undefined;

  constructor(private readonly clock: Clock) {}

  /** How soon a run that is to go on needs a later deadline. */
  get renewalMs(): number {
    return Math.max(RENEWAL.leastMs, this.msLeft - RENEWAL.beforeEndMs);
  }

  assertFastEnough(): void {
    if (this.#timesTooLittle < TOO_LITTLE.times) return;
    throw new RobotError(
      'LINK_TOO_SLOW',
      `A command takes over ${ENDS_WITHIN_MS - TOO_LITTLE.ms} ms to the EV3 and back. That is too slow to drive a brick that has to brake within 250 ms of a lost link. Bring it closer to the computer, or use USB.`,
    );
  }

  /** For a command that leaves now. Until one has been answered, its deadline means nothing. */
  operation(): Operation {
    const sentAt = this.clock.now();
    const deadline = this.#leastAt(sentAt) + ENDS_WITHIN_MS;
    const both = together([brickTime, endRunsAt(deadline)]);
    return { ...both, read: (results) => this.#note(both.read(results)[0], sentAt, deadline) };
  }

  /** For one that gets no reply. */
  ending(): Operation {
    return endRunsAt(this.#leastAt(this.clock.now()) + ENDS_WITHIN_MS);
  }

  #leastAt(now: number): number {
    return this.#best ? this.#best.brickMs + Math.floor((now - this.#best.at) * SLOWEST_RATE) : 0;
  }

  #note(brickMs: number, sentAt: number, deadline: number): void {
    const at = this.clock.now();
    if (this.#best) this.msLeft = Math.min(ENDS_WITHIN_MS, (deadline - brickMs) | 0);
    this.#timesTooLittle = this.msLeft < TOO_LITTLE.ms ? this.#timesTooLittle + 1 : 0;
    const ahead = (this.#leastAt(at) - brickMs) | 0;
    // By more than the round trip, the old reading can be ahead only if a clock was set.
    if (!this.#best || ahead <= 0 || ahead > at - sentAt) this.#best = { brickMs, at };
  }
}
