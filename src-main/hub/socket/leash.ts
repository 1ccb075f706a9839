import { LEASH } from '#shared/hub-protocol';
import type { Clock } from '#main/platform/clock';

/** Cancels a client's leashed calls when it stops beating. It is in the hub, since whatever else relays a beat can freeze. */
export class Leash {
  readonly #held = new Set<AbortController>();
  #stopWaiting = (): void => {};

  constructor(private readonly clock: Clock) {}

  hold(call: AbortController): void {
    this.#held.add(call);
    this.beat();
  }

  beat(): void {
    this.#stopWaiting();
    this.#stopWaiting = this.clock.after(LEASH.silenceMs, () => {
      for (const call of this.#held) call.abort();
      this.#held.clear();
    });
  }
}
