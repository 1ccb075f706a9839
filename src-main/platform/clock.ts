/** Time is injected, so that the same code runs in real and in virtual time. */
export interface Clock {
  /** Milliseconds on a scale that never jumps. */
  now(): number;
  /** Returns a function that cancels the timer. */
  after(ms: number, callback: () => void): () => void;
}

/** `spinBelowMs`: waits shorter than this poll the event loop and set no timer. */
export function createRealClock(spinBelowMs: number): Clock {
  return {
    now: () => performance.now(),
    after(ms, callback) {
      if (ms >= spinBelowMs) {
        const timer = setTimeout(callback, ms);
        return () => clearTimeout(timer);
      }
      const due = performance.now() + ms;
      const poll = (): void => {
        if (performance.now() >= due) callback();
        else immediate = setImmediate(poll);
      };
      let immediate = setImmediate(poll);
      return () => clearImmediate(immediate);
    },
  };
}

/** Windows timers tick about every 16 ms, which would turn the simulator's 1 ms replies into a slow link. */
export const realClock = createRealClock(process.platform === 'win32' ? 2 : 0.001);

/** Rejects with the signal's reason. */
export function sleep(clock: Clock, ms: number, signal?: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    signal?.throwIfAborted();
    const cancel = clock.after(ms, () => {
      signal?.removeEventListener('abort', abort);
      resolve();
    });
    const abort = (): void => {
      cancel();
      reject(signal?.reason);
    };
    signal?.addEventListener('abort', abort, { once: true });
  });
}

/** Resolves to undefined if `promise` takes longer than `ms`. */
export function within<T>(clock: Clock, ms: number, promise: Promise<T>): Promise<T | undefined> {
  return new Promise((resolve, reject) => {
    const cancel = clock.after(ms, () => resolve(undefined));
    promise.then(resolve, reject).finally(cancel);
  });
}

export function secondsSince(clock: Clock, startMs: number): number {
  return Math.round(clock.now() - startMs) / 1000;
}

/** Yields the elapsed milliseconds on a fixed grid from 0 to `durationMs`. Ticks that were missed are skipped. */
export async function* ticks(
  clock: Clock,
  intervalMs: number,
  durationMs: number,
  signal: AbortSignal,
): AsyncGenerator<number> {
  const start = clock.now();
  const elapsed = (): number => clock.now() - start;
  for (let due = 0; due < durationMs; due = Math.max(due + intervalMs, elapsed() - (elapsed() % intervalMs))) {
    if (due > elapsed()) await sleep(clock, due - elapsed(), signal);
    signal.throwIfAborted();
    yield Math.round(elapsed());
  }
  if (durationMs > elapsed()) await sleep(clock, durationMs - elapsed(), signal);
}
