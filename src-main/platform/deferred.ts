export interface Deferred<T> {
  promise: Promise<T>;
  resolve: (value: T) => void;
  reject: (error: unknown) => void;
}

/** `Promise.withResolvers`, which Node 20 lacks. A rejection that nobody waits for is not an error. */
export function defer<T = void>(): Deferred<T> {
  const ignore = (): void => {};
  const settlers: Omit<Deferred<T>, 'promise'> = { resolve: ignore, reject: ignore };
  const promise = new Promise<T>((resolve, reject) => Object.assign(settlers, { resolve, reject }));
  promise.catch(ignore);
  return { promise, ...settlers };
}
