import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { messageOf } from '#shared/errors';
import { findElectron, NoDesktop } from '#main/cli/electron-runtime';

/** As `findElectron`, with a stand-in for Linux machines that cannot reach Electron's download. */
export async function findElectronOrFallback(checkout: string): Promise<string> {
  try {
    return await findElectron(checkout);
  } catch (error) {
    if (process.platform !== 'linux' || process.env.ELECTRON_OVERRIDE_DIST_PATH) throw error;
  }
  console.error('Electron could not be downloaded. Trying the fallback runtime...');
  const script = join(checkout, 'scripts', 'electron-runtime');
  const { stdout } = await promisify(execFile)('bash', [script]).catch((error: unknown) => {
    const cause = messageOf(error).trim().split('\n').at(-1);
    throw new NoDesktop(`Electron could not be downloaded, and the fallback failed (${cause}).`);
  });
  return join(stdout.trim(), 'electron');
}
