import type { RobotError } from '#shared/errors';
import type { Clock } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';

/** A peer that sends what nobody asked for must not fill the memory. */
const MOST_UNREAD = 64;

/** Turns replies that are pushed at us into the `read` of a transport. */
export class Inbox {
  readonly #broken = defer<RobotError>();
  readonly broken = this.#broken.promise;
  #error: RobotError | undefined;
  #replies: Buffer[] = [];
  #wake: (() => void) | undefined;

  constructor(private readonly clock: Clock) {}

  push(reply: Buffer): void {
    if (this.#replies.push(reply) > MOST_UNREAD) this.#replies.shift();
    this.#wake?.();
  }

  break(error: RobotError): void {
    this.#error ??= error;
    this.#broken.resolve(this.#error);
    this.#wake?.();
  }

  throwIfBroken(): void {
    if (this.#error) throw this.#error;
  }

  async read(timeoutMs: number): Promise<Buffer | undefined> {
    if (this.#replies.length === 0 && !this.#error) {
      await new Promise<void>((resolve) => {
        const cancel = this.clock.after(timeoutMs, resolve);
        this.#wake = () => {
          cancel();
          resolve();
        };
      });
    }
    if (this.#replies.length === 0) this.throwIfBroken();
    return this.#replies.shift();
  }
}
