// Finds an Electron to run a source checkout with.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const ELECTRON_DOWNLOADS = 'https://github.com/electron/electron/releases/';
const REACH_TIMEOUT_MS = 4000;

/** Why the window cannot open. */
export class NoDesktop extends Error {}

function installedBinary(packageFolder: string): string | undefined {
  const pointer = join(packageFolder, 'path.txt');
  const binary = existsSync(pointer) ? join(packageFolder, 'dist', readFileSync(pointer, 'utf8')) : '';
  return existsSync(binary) ? binary : undefined;
}

/** The download takes minutes on a slow line and hangs on a dead one, so it gets no time limit but a probe beside it. */
async function download(packageFolder: string, env: NodeJS.ProcessEnv): Promise<void> {
  const giveUp = new AbortController();
  const started = performance.now();
  if (!env.ELECTRON_GET_USE_PROXY) {
    fetch(env.ELECTRON_MIRROR ?? ELECTRON_DOWNLOADS, {
      method: 'HEAD',
      signal: AbortSignal.timeout(REACH_TIMEOUT_MS),
    }).catch(() =>
      // The installer may still be unpacking an earlier download.
      setTimeout(() => giveUp.abort(), started + 2 * REACH_TIMEOUT_MS - performance.now()).unref(),
    );
  }
  const installer = spawn(process.execPath, [join(packageFolder, 'install.js')], {
    stdio: 'ignore',
    signal: giveUp.signal,
  });
  await once(installer, 'close').catch(() => {});
}

/** The path of the Electron executable. Throws NoDesktop. */
export async function findElectron(checkout: string, env: NodeJS.ProcessEnv = process.env): Promise<string> {
  if (env.ELECTRON_OVERRIDE_DIST_PATH) {
    const binary = join(env.ELECTRON_OVERRIDE_DIST_PATH, process.platform === 'win32' ? 'electron.exe' : 'electron');
    if (existsSync(binary)) return binary;
    throw new NoDesktop(`ELECTRON_OVERRIDE_DIST_PATH is set, but there is no ${binary}.`);
  }
  const packageFolder = join(checkout, 'node_modules', 'electron');
  if (!installedBinary(packageFolder)) {
    console.error('Fetching Electron...');
    await download(packageFolder, env);
  }
  const official = installedBinary(packageFolder);
  if (official) return official;
  throw new NoDesktop('Electron could not be downloaded. Check the connection, then run: npx install-electron');
}
