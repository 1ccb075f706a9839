import { join, posix, win32 } from 'node:path';
import { PRODUCT_ID } from '#shared/product';
import type { Launch } from '#shared/setup/hosts';
import { folderFrom } from '#main/platform/home';
import type { Machine } from './machine';

const LAUNCHER = `${PRODUCT_ID}-mcp-stdio`;

const defaultHome = ({ userHome }: Machine): string => join(userHome, `.${PRODUCT_ID}`);

export const robotHome = (machine: Machine): string => folderFrom(machine.env.ROBOT_HOME) ?? defaultHome(machine);

/** Undefined in a checkout or an npm installation. */
function installedLauncher(machine: Machine): string | undefined {
  const { platform, env, execPath, isElectron, distFolder } = machine;
  const path = platform === 'win32' ? win32 : posix;
  const isInside = (file: string, folder: string): boolean => file.startsWith(path.join(folder, path.sep));
  const appFolder = path.dirname(execPath);
  const resources = path.join(appFolder, platform === 'darwin' ? '../Resources' : 'resources');
  if (!isElectron || !isInside(distFolder, resources)) return undefined;
  if (platform === 'darwin') return path.join(resources, 'bin', LAUNCHER);
  if (platform === 'win32') return path.join(appFolder, `${LAUNCHER}.exe`);
  // An AppImage is mounted somewhere else each time. Another one, such as an editor, leaks its variables to its terminal.
  // Only the mount's own name is compared, since APPDIR may lead through a link.
  const isAppImage = env.APPIMAGE && appFolder.split('/').includes(path.basename(env.APPDIR ?? appFolder));
  return isAppImage ? path.join(robotHome(machine), 'bin', LAUNCHER) : path.join(appFolder, LAUNCHER);
}

/** How a host starts this copy of the server. Paths are absolute, because hosts have their own PATH and folder. */
export function serverLaunch(machine: Machine): Launch {
  const home = robotHome(machine);
  const env: Launch['env'] = home === defaultHome(machine) ? {} : { ROBOT_HOME: home };
  const launcher = installedLauncher(machine);
  if (launcher) return { command: launcher, args: [], env };
  return {
    command: machine.execPath,
    args: [(machine.platform === 'win32' ? win32 : posix).join(machine.distFolder, 'mcp-stdio.cjs')],
    env: machine.isElectron ? { ...env, ELECTRON_RUN_AS_NODE: '1' } : env,
  };
}
