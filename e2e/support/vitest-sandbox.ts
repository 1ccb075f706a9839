import { onTestFinished } from 'vitest';
import { Sandbox, type Env } from './sandbox';

/** A sandbox that is closed when the running test ends. */
export function createSandbox(env?: Env): Sandbox {
  const sandbox = new Sandbox(env);
  onTestFinished(() => sandbox.close());
  return sandbox;
}

/** Generous, since these wait for processes on a machine that may be busy. */
export const SOON = { timeout: 15_000, interval: 50 };

/** A busy machine is a link with stalls, so it gets that link's promise. Precision is tested in virtual time. */
export const REAL_TIME_DEGREES = 5;
