// Says when a command's runs must end, on the brick's clock. A reply was made before it came, so the brick's clock is at
// least what it said plus the time since. Counting from there errs only towards an earlier end, whatever the link does.
import type { Clock } from '#main/platform/clock';
import type { Arrival } from './driven-time';
import { brickTime, together, type Operation } from './protocol/operations';
import { endRunsAt } from './protocol/runs';

/** From the moment that a command leaves. The rest of 250 ms is for the ticks of the brick's motor driver. */
const ENDS_WITHIN_MS = 246;
/** The brick's clock is taken to run at least this fast. Two crystals differ by far less. */
const SLOWEST_RATE = 0.999;
/** For a packet that takes longer than the one before. */
const RENEW_BEFORE_END_MS = 100;

export class Deadlines {
  /** Of the last command that was answered. */
  arrival: Arrival = { brickMs: 0, msLeft: ENDS_WITHIN_MS };
  /** The reading that came back soonest, of those that still hold. */
  #best: { brickMs: number; at: number } | undefined;

  constructor(private readonly clock: Clock) {}

  /** How soon a run that is to go on needs a later deadline. */
  get renewalMs(): number {
    return this.arrival.msLeft - RENEW_BEFORE_END_MS;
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
    const msLeft = this.#best ? Math.min(ENDS_WITHIN_MS, (deadline - brickMs) | 0) : ENDS_WITHIN_MS;
    this.arrival = { brickMs, msLeft };
    const ahead = (this.#leastAt(at) - brickMs) | 0;
    // By more than the round trip, the old reading can be ahead only if a clock was set.
    if (!this.#best || ahead <= 0 || ahead > at - sentAt) this.#best = { brickMs, at };
  }
}
