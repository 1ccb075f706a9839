import { isSystemError } from './system-errors';

const CHECK_MS = 200;

/** Some hosts die without closing their server's input. Unix then gives it a new parent, and Windows does not. */
export function onParentExit(callback: () => void): void {
  const parent = process.ppid;
  const isGone = (): boolean => {
    try {
      return process.ppid !== parent || !process.kill(parent, 0);
    } catch (error) {
      return isSystemError(error, 'ESRCH');
    }
  };
  // The first process of a container has no parent.
  if (parent > 0) setInterval(() => isGone() && callback(), CHECK_MS).unref();
}
