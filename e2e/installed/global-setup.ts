import { dirname } from 'node:path';
import { runOrFail } from '../support/commands';
import { purgeDeb } from './deb';

/** Builds the deb once, unless the tests are pointed at an app that is installed already. */
export default async function buildPackage(): Promise<(() => Promise<void>) | undefined> {
  if (process.env.TEST_INSTALLED_APP) return undefined;
  if (!process.env.TEST_ELECTRON) throw new Error('Run this through npm run test:installed, which finds Electron.');
  if (process.getuid?.() !== 0) throw new Error('These tests install a deb. Run them as root, on a machine to spare.');
  await runOrFail(process.execPath, ['--import', 'tsx', 'scripts/package.ts', 'deb'], {
    ELECTRON_OVERRIDE_DIST_PATH: dirname(process.env.TEST_ELECTRON),
    // xz takes minutes.
    DPKG_DEB_COMPRESSOR_TYPE: 'none',
  });
  await purgeDeb();
  return purgeDeb;
}
