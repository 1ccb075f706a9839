// What electron-builder calls, for every target.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Arch, WinPackager, type AfterPackContext } from 'electron-builder';
import { root } from '../aliases';
import { bundleMain, bundleRenderer } from '../bundles';
import { writeLaunchers } from './launchers';
import { checkNativeModules } from './native-modules';
import { thirdPartyNotices } from './notices';
import { writePlugins } from './plugins';

export async function beforePack(): Promise<void> {
  const bundled = await Promise.all([bundleMain(), bundleRenderer()]);
  await writeFile(join(root, 'dist', 'THIRD-PARTY-NOTICES.txt'), thirdPartyNotices(bundled.flat()));
}

/** Runs before signing, which then covers what is added here. */
export async function afterPack({ appOutDir, arch, electronPlatformName, packager }: AfterPackContext): Promise<void> {
  const platform = electronPlatformName as NodeJS.Platform;
  const resources = packager.getResourcesDir(appOutDir);
  checkNativeModules(join(resources, 'app.asar.unpacked'), `${platform}-${Arch[arch]}`);
  writeLaunchers(platform, resources);
  const commands = await writePlugins(platform, join(resources, 'plugins'));
  // By itself, electron-builder signs only the programs beside the app.
  if (packager instanceof WinPackager) for (const command of commands) await packager.signIf(command);
}
