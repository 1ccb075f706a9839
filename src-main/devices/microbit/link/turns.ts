export interface TurnOptions {
  /** Takes a task out of the queue. One that has begun runs on, but nobody waits for it. */
  signal?: AbortSignal;
  /** Goes before all that are not. */
  isUrgent?: boolean;
}

export function unlessAborted<T>(promise: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener('abort', abort, { once: true });
    promise.then(resolve, reject).finally(() => signal?.removeEventListener('abort', abort));
  });
}

/** One task at a time. */
export class Turns {
  readonly #urgent: (() => Promise<void>)[] = [];
  readonly #others: (() => Promise<void>)[] = [];
  #isRunning = false;

  take<T>(task: () => Promise<T>, { signal, isUrgent }: TurnOptions = {}): Promise<T> {
    const result = new Promise<T>((resolve, reject) => {
      (isUrgent ? this.#urgent : this.#others).push(async () =>
        signal?.aborted ? reject(signal.reason) : task().then(resolve, reject),
      );
    });
    if (!this.#isRunning) void this.#runAll();
    return unlessAborted(result, signal);
  }

  async #runAll(): Promise<void> {
    this.#isRunning = true;
    for (let next; (next = this.#urgent.shift() ?? this.#others.shift());) await next();
    this.#isRunning = false;
  }
}
