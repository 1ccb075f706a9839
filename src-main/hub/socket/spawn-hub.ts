import { spawn } from 'node:child_process';
import { closeSync, existsSync, openSync, realpathSync } from 'node:fs';
import { basename, join, sep } from 'node:path';
import { RobotError } from '#shared/errors';
import { runFolder } from './endpoint';

/** The control loop makes short-lived garbage all the time, for which V8 would otherwise keep growing its heap. */
const NODE_FLAGS = ['--max-semi-space-size=2', '--heap-growing-percent=50'];

/** The AppImage that this process runs from. The variables alone prove nothing: they leak from hosts that are AppImages. */
export function ownAppImage(): string | undefined {
  const { APPIMAGE, APPDIR } = process.env;
  return APPDIR && existsSync(APPDIR) && process.execPath.startsWith(realpathSync(APPDIR) + sep) ? APPIMAGE : undefined;
}

/**
 * The arguments that make an AppImage, as Node, run one of its bundles, whose path is only known once it is mounted.
 * Its start script may put --no-sandbox first, which Node refuses, unless that is among the arguments already.
 */
export function appImageArguments(bundle: string): string[] {
  const path = `require("path").join(process.execPath, "../resources/app.asar/dist/${basename(bundle)}")`;
  return ['-e', `require(process.argv[1] = ${path})`, '--', '--no-sandbox'];
}

/** Starts a windowless hub that outlives this process. Rejects if it fails, and resolves if another won. */
export function spawnHub(home: string): Promise<void> {
  const logFile = join(runFolder(home), 'hub.log');
  const log = openSync(logFile, 'w', 0o600);
  // An AppImage's files vanish with the process that mounted them, so the hub needs a mount of its own.
  const image = ownAppImage();
  const script = image ? appImageArguments('hub.cjs') : [join(__dirname, 'hub.cjs')];
  const child = spawn(image ?? process.execPath, [...NODE_FLAGS, ...script], {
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
