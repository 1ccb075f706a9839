// One launcher for each executable of package.json, so that an installed app has the same commands without Node.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join, win32 } from 'node:path';
import { HUB_STARTER, PRODUCT_ID, PRODUCT_NAME } from '#shared/product';
import { bin } from '../../package.json';
import { root } from '../aliases';
import { compileForWindows } from './compile-for-windows';

export const LAUNCHERS = Object.keys(bin);
const SOURCES = join(root, 'assets', 'installer');
/** These may be started in the background, by something that then exits. */
const OUTLIVE_THEIR_PARENT = [PRODUCT_ID, `${PRODUCT_ID}-mcp-http`];

/** Both paths are relative to `folder`. */
function writeShellLaunchers(folder: string, app: string, archive: string): void {
  const template = readFileSync(join(SOURCES, 'launcher.sh'), 'utf8');
  mkdirSync(folder, { recursive: true });
  for (const [name, bundle] of Object.entries(bin)) {
    const script = template.replace('@APP@', app).replace('@BUNDLE@', `${archive}/${bundle}`);
    writeFileSync(join(folder, name), script, { mode: 0o755 });
  }
}

function writeWindowsLaunchers(folder: string): void {
  const APP = `${PRODUCT_NAME}.exe`;
  compileForWindows(join(SOURCES, 'windows', 'hub-starter.c'), join(folder, HUB_STARTER), { APP });
  for (const [name, bundle] of Object.entries(bin)) {
    compileForWindows(join(SOURCES, 'windows', 'launcher.c'), join(folder, `${name}.exe`), {
      APP,
      BUNDLE: win32.join('resources', 'app.asar', bundle),
      ENDS_WITH_PARENT: !OUTLIVE_THEIR_PARENT.includes(name),
    });
  }
}

/** `resources` is the packed app's folder that holds app.asar. */
export function writeLaunchers(platform: NodeJS.Platform, resources: string): void {
  if (platform === 'win32') writeWindowsLaunchers(dirname(resources));
  // In Contents/MacOS, a script would break the app's signature.
  else if (platform === 'darwin')
    writeShellLaunchers(join(resources, 'bin'), `../../MacOS/${PRODUCT_NAME}`, '../app.asar');
  else writeShellLaunchers(dirname(resources), `${PRODUCT_ID}-app`, 'resources/app.asar');
}
