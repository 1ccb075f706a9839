// Builds this system's installers into release/, or only the targets that are named: dir, deb, AppImage, nsis, dmg.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { build, DIR_TARGET, Platform, type Configuration } from 'electron-builder';
import { root } from './aliases';
import { buildDeb } from './packaging/deb';

const INSTALLERS: Partial<Record<NodeJS.Platform, string[]>> = {
  win32: ['nsis'],
  darwin: ['dmg'],
  linux: ['deb', 'AppImage'],
};

function electronOverride(): Configuration {
  const electronDist = process.env.ELECTRON_OVERRIDE_DIST_PATH;
  if (!electronDist) return {};
  console.warn(`Packing the Electron in ${electronDist}. Publish only builds without ELECTRON_OVERRIDE_DIST_PATH.`);
  return { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() };
}

/** macOS calls an app without any signature damaged, and offers no way to open it. */
const adHocSignature = (): Configuration =>
  process.env.CSC_LINK || process.env.CSC_NAME ? {} : { mac: { identity: '-', notarize: false } };

// GitHub passes a secret that is not set as an empty variable, which electron-builder takes for a certificate's path.
for (const [name, value] of Object.entries(process.env)) {
  if (/^(WIN_CSC|CSC|APPLE)_/.test(name) && !value) delete process.env[name];
}

const targets = process.argv.length > 2 ? process.argv.slice(2) : (INSTALLERS[process.platform] ?? [DIR_TARGET]);
await build({
  projectDir: root,
  publish: 'never',
  targets: Platform.current().createTarget(targets.map((target) => (target === 'deb' ? DIR_TARGET : target))),
  config: { ...electronOverride(), ...adHocSignature() },
});
if (targets.includes('deb')) {
  buildDeb(join(root, 'release', process.arch === 'x64' ? 'linux-unpacked' : `linux-${process.arch}-unpacked`));
}
