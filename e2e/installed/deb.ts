import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { runOrFail } from '../support/commands';
import { DEB_FILE } from './packaging';

export const DEB_FOLDER = '/opt/robot-nxt-control';
export const DEB_APP = join(DEB_FOLDER, 'robot-nxt-control-app');
export const isDebInstalled = (): boolean => existsSync(DEB_APP);

/** Unlike dpkg, apt waits for another installation to finish. */
async function apt(...args: string[]): Promise<void> {
  await runOrFail('apt-get', ['-o', 'DPkg::Lock::Timeout=300', '-qy', '--no-install-recommends', ...args]);
}

/** Over an installed one, dpkg runs the same scripts as for a newer version. */
export const installDeb = (): Promise<void> => apt('install', '--reinstall', DEB_FILE);

export async function purgeDeb(): Promise<void> {
  if (isDebInstalled()) await apt('purge', 'robot-nxt-control');
}
