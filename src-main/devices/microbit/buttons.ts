import type { Button } from '#shared/devices/microbit/board';
import { defer, type Deferred } from '#main/platform/deferred';
import { awaitButton } from './link/commands';
import { isRestart, type Reply } from './link/replies';
import type { BoardSession } from './link/session';
import { unlessAborted } from './link/turns';

/** The board says when a wait is over. One that stays silent this much longer is asked again, to see that it lives. */
const GRACE_MS = 1000;
/** The two clocks differ a little. */
const NEARLY_OVER_MS = 100;

export interface Press {
  button: Button;
  timestamp: number;
}

interface Waiter {
  button: Button | 'any';
  ms: number;
  /** Counts from when the board began to watch. */
  endsAt?: number;
  outcome: Deferred<Press | undefined>;
}

/** The board has one wait at a time, which is shared here among any number of callers. */
export class Buttons {
  readonly #waiters = new Set<Waiter>();

  constructor(private readonly session: BoardSession) {
    session.link.replyListeners.add((reply) => this.#hear(reply));
  }

  async wait(button: Waiter['button'], ms: number, signal: AbortSignal): Promise<Press | undefined> {
    const { link } = this.session;
    const waiter: Waiter = { button, ms, outcome: defer() };
    let cancelTimer: (() => void) | undefined;
    this.#waiters.add(waiter);
    try {
      await this.#arm(signal);
      waiter.endsAt = link.clock.now() + ms;
      cancelTimer = link.clock.after(ms, () => this.#endIfShared(waiter));
      const press = await link.wait(unlessAborted(waiter.outcome.promise, signal), ms + GRACE_MS);
      if (!press && this.#waiters.has(waiter)) await this.#arm(signal);
      return press;
    } finally {
      cancelTimer?.();
      this.#waiters.delete(waiter);
    }
  }

  /** The board's wait is the longest of all, so a shorter one is timed here. */
  #endIfShared(waiter: Waiter): void {
    if (this.#waiters.size > 1) this.#settle(waiter, undefined);
  }

  #settle(waiter: Waiter, press: Press | undefined): void {
    this.#waiters.delete(waiter);
    waiter.outcome.resolve(press);
  }

  #msLeft({ ms, endsAt }: Waiter): number {
    return endsAt === undefined ? ms : Math.max(0, endsAt - this.session.link.clock.now());
  }

  #arm(signal?: AbortSignal): Promise<unknown> {
    const waiters = [...this.#waiters];
    const [first = 'any', ...others] = new Set(waiters.map(({ button }) => button));
    const seconds = Math.ceil(Math.max(...waiters.map((waiter) => this.#msLeft(waiter))) / 100) / 10;
    return this.session.send(awaitButton(others.length > 0 ? 'any' : first, seconds), { signal });
  }

  #hear(reply: Reply): void {
    const [button, action] = reply.text.split('|');
    const isPress = reply.kind === 'BUTTON' && action === 'pressed' && (button === 'a' || button === 'b');
    const isTimeout = reply.kind === 'BUTTON_TIMEOUT';
    if (!isPress && !isTimeout && !isRestart(reply)) return;
    for (const waiter of this.#waiters) {
      if (isPress && [button, 'any'].includes(waiter.button))
        this.#settle(waiter, { button, timestamp: reply.timestamp });
      if (isTimeout && waiter.endsAt !== undefined && this.#msLeft(waiter) < NEARLY_OVER_MS)
        this.#settle(waiter, undefined);
    }
    // Each of these ends the board's wait. One that is still being sent will begin by itself.
    const left = [...this.#waiters].filter(({ endsAt }) => endsAt !== undefined);
    if (left.length > 0) this.#arm().catch((error: unknown) => left.forEach(({ outcome }) => outcome.reject(error)));
  }
}
