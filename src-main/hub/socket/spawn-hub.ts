import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';
import { join } from 'node:path';
import { RobotError } from '#shared/errors';
import { runFolder } from './endpoint';

/** The control loop makes short-lived garbage all the time, for which V8 would otherwise keep growing its heap. */
const NODE_FLAGS = ['--max-semi-space-size=2', '--heap-growing-percent=50'];

/** Starts a windowless hub that outlives this process. Rejects if it fails, and resolves if another won. */
export function spawnHub(home: string): Promise<void> {
  const logFile = join(runFolder(home), 'hub.log');
  const log = openSync(logFile, 'w', 0o600);
  const child = spawn(process.execPath, [...NODE_FLAGS, join(__dirname, 'hub.cjs')], {
    cwd: home,
    env: { ...process.env, ROBOT_HOME: home, ELECTRON_RUN_AS_NODE: '1' },
    stdio: ['ignore', log, log],
    detached: true,
    windowsHide: true,
  });
  closeSync(log);
  child.unref();
  return new Promise((resolve, reject) => {
    const fail = (cause: string): void =>
      reject(new RobotError('HUB_UNAVAILABLE', `The hub did not start (${cause}). See ${logFile}.`));
    child.on('error', (error) => fail(error.message));
    child.on('exit', (code, signal) => (code === 0 ? resolve() : fail(signal ?? `exit code ${code}`)));
  });
}
