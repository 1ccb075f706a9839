import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron, NoDesktop } from './electron-runtime';

/** An exit with an error this soon means that the window never opened. */
const START_UP_MS = 10_000;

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

/** Opens the window of a source checkout, and gives its exit code. Throws NoDesktop. */
export async function runApp(
  checkout: string,
  extraArgs: string[] = [],
  extraEnv: NodeJS.ProcessEnv = {},
): Promise<number> {
  if (!existsSync(join(checkout, 'dist', 'desktop.cjs')) || !existsSync(join(checkout, 'node_modules', 'electron'))) {
    throw new NoDesktop(
      'This installation has the MCP server and the command line, but not the desktop app (Electron). To get it, clone the source repository and run "npm ci && npm start" there. Both share the same robot.',
    );
  }
  if (process.platform === 'linux' && !process.env.DISPLAY && !process.env.WAYLAND_DISPLAY) {
    throw new NoDesktop('There is no display: neither DISPLAY nor WAYLAND_DISPLAY is set.');
  }
  const electron = await findElectron(checkout);
  // That variable leaks from VS Code, and would make Electron run as bare Node.
  const { ELECTRON_RUN_AS_NODE: _, ...env } = { ...process.env, ...extraEnv };
  // Chromium refuses to start its sandbox as root.
  const flags = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
  const start = performance.now();
  const { code, wasInterrupted } = await runInForeground(electron, [checkout, ...flags, ...extraArgs], env);
  if (code !== 0 && !wasInterrupted && performance.now() - start < START_UP_MS) {
    throw new NoDesktop('Electron ended as it started. Its own messages, above, say why.');
  }
  return code;
}
