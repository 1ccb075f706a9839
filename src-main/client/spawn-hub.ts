import { spawn, type ChildProcess } from 'node:child_process';
import { closeSync, existsSync, openSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, join, sep } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { RobotError } from '#shared/errors';
import type { HubKind } from '#shared/hub-protocol';
import { HUB_STARTER } from '#shared/product';
import { findHub, runFolder } from '#main/hub/socket/endpoint';
import { startThroughWmi, type Command } from '#main/platform/wmi';

/** The control loop makes short-lived garbage all the time, for which V8 would otherwise keep growing its heap. */
const NODE_FLAGS = ['--max-semi-space-size=2', '--heap-growing-percent=50'];
const LARGEST_LOG_BYTES = 2 ** 20;
/** The name that Codex gives in its handshake. */
const CODEX = 'codex-mcp-client';
const WMI_HUB_MS = 4000;
const POLL_MS = 50;

export const hubLogFile = (home: string): string => join(runFolder(home), 'hub.log');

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

/** Added to, so that the hub that follows a crash does not wipe out its cause. */
export function openLog(home: string): number | 'ignore' {
  try {
    const isFull = (statSync(hubLogFile(home), { throwIfNoEntry: false })?.size ?? 0) > LARGEST_LOG_BYTES;
    return openSync(hubLogFile(home), isFull ? 'w' : 'a', 0o600);
  } catch {
    return 'ignore';
  }
}

/** Undefined unless this is the app that is installed on Windows. */
function installedStarter(): string | undefined {
  const starter = join(dirname(process.execPath), HUB_STARTER);
  return existsSync(starter) ? starter : undefined;
}

function hubCommand(home: string): Command {
  // An AppImage's files vanish with the process that mounted them, so the hub needs a mount of its own.
  const image = ownAppImage();
  return {
    program: image ?? process.execPath,
    args: [...NODE_FLAGS, ...(image ? appImageArguments('hub.cjs') : [join(__dirname, 'hub.cjs')])],
    cwd: runFolder(home),
    env: { ...process.env, ROBOT_HOME: home, ELECTRON_RUN_AS_NODE: '1' },
  };
}

/**
 * The app's hub gets a channel to this process, and ends when that closes. Like a windowless one it is detached, since
 * Windows would otherwise kill it with its parent, before it has braked.
 */
export function launchHub(home: string, kind: HubKind): ChildProcess {
  const { program, args, cwd, env } = hubCommand(home);
  const log = openLog(home);
  const child = spawn((kind === 'windowless' && installedStarter()) || program, args, {
    cwd,
    env,
    stdio: kind === 'desktop' ? ['ignore', log, log, 'ipc'] : ['ignore', log, log],
    detached: true,
    windowsHide: true,
  });
  if (log !== 'ignore') closeSync(log);
  return child;
}

/** Waits for a hub to end, and gives the cause unless it ended in good order. */
export function failureOf(hub: ChildProcess): Promise<string | undefined> {
  return new Promise((resolve) => {
    hub.on('error', (error) => resolve(error.message));
    hub.on('exit', (code, signal) => resolve(code === 0 ? undefined : (signal ?? `exit code ${code}`)));
  });
}

export const didNotStart = (home: string, cause: string): RobotError =>
  new RobotError('HUB_UNAVAILABLE', `The hub did not start (${cause}). See ${hubLogFile(home)}.`);

async function comesUp(home: string): Promise<boolean> {
  for (const start = performance.now(); performance.now() - start < WMI_HUB_MS; await setTimeout(POLL_MS))
    if ((await findHub(home))?.socket.destroy()) return true;
  return false;
}

/**
 * Starts a windowless hub that outlives this process. Rejects if it fails, and resolves if another won.
 *
 * On Windows, Codex keeps each server and all that it starts in a job, which it ends with the session. The installed
 * app's starter leaves any such job. Without it only WMI can, which takes a second, so other hosts are spared that.
 */
export async function spawnHub(home: string, hostName?: string): Promise<void> {
  const needsWmi = hostName === CODEX && !installedStarter();
  if (needsWmi && (await startThroughWmi(hubCommand(home))) && (await comesUp(home))) return;
  const hub = launchHub(home, 'windowless');
  hub.unref();
  const failure = await failureOf(hub);
  if (failure) throw didNotStart(home, failure);
}
