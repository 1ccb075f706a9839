import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { ownAppImage } from '#main/client/spawn-hub';
import { findElectron, NoDesktop } from './electron-runtime';

/** An exit with an error this soon means that the window never opened. */
const START_UP_MS = 10_000;
/** How long a terminal waits to see whether the installed app fails. */
const WATCH_MS = 2000;

/** Runs a child in the foreground: it gets this process's signals, and its exit code comes back. */
export async function runInForeground(
  command: string,
  args: string[],
  env: NodeJS.ProcessEnv,
): Promise<{ code: number; wasInterrupted: boolean }> {
  const child = spawn(command, args, { stdio: 'inherit', env });
  const signals = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
  const forward = (signal: NodeJS.Signals): void => void child.kill(signal);
  for (const signal of signals) process.on(signal, forward);
  await once(child, 'exit').finally(() => signals.forEach((signal) => process.off(signal, forward)));
  return {
    code: child.exitCode ?? (child.killed ? 0 : 1),
    wasInterrupted: child.killed || child.signalCode === 'SIGKILL',
  };
}

function windowEnvironment(extraEnv: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new NoDesktop('There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.');
  }
  // Our launchers set that variable and VS Code leaks it. It would make Electron run as bare Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = { ...process.env, ...extraEnv };
  return env;
}

/** Chromium refuses to start its sandbox as root. */
const sandboxFlags = (): string[] => (process.getuid?.() === 0 ? ['--no-sandbox'] : []);

/** Detached, because Windows would otherwise kill the app with the terminal, and leave its motors running. */
async function openInstalledApp(args: string[], env: NodeJS.ProcessEnv): Promise<number> {
  const executable = ownAppImage() ?? process.execPath;
  const child = spawn(executable, [...sandboxFlags(), ...args], { env, stdio: 'ignore', detached: true });
  const [code] = await Promise.race([once(child, 'exit'), setTimeout(WATCH_MS, [0], { ref: false })]);
  child.unref();
  if (code !== 0) throw new NoDesktop(`The app ended as it started. To see why, run "${executable}" itself.`);
  return 0;
}

export const isInstalled = (appFolder: string): boolean => basename(appFolder) === 'app.asar';

/** Opens the window, and gives an exit code: a checkout's when it closes, an installed app's at once. Throws NoDesktop. */
export async function runApp(
  appFolder: string,
  extraArgs: string[] = [],
  { extraEnv = {}, find = findElectron }: { extraEnv?: NodeJS.ProcessEnv; find?: typeof findElectron } = {},
): Promise<number> {
  if (isInstalled(appFolder)) return openInstalledApp(extraArgs, windowEnvironment(extraEnv));
  if (!existsSync(join(appFolder, 'dist', 'desktop.cjs')) || !existsSync(join(appFolder, 'node_modules', 'electron'))) {
    throw new NoDesktop(
      'This installation has the MCP server and the command line, but not the desktop app (Electron). To get it, use an installer, or clone the source repository and run "npm ci && npm start" there. Both share the same robot.',
    );
  }
  const env = windowEnvironment(extraEnv);
  const electron = await find(appFolder);
  const start = performance.now();
  const { code, wasInterrupted } = await runInForeground(electron, [appFolder, ...sandboxFlags(), ...extraArgs], env);
  if (code !== 0 && !wasInterrupted && performance.now() - start < START_UP_MS) {
    throw new NoDesktop('Electron ended as it started. Its own messages, above, say why.');
  }
  return code;
}
