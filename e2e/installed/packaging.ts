// Playwright's own loader cannot import package.json, as these modules do.
import { tsImport } from 'tsx/esm/api';
import type * as ServerLaunch from '#main/setup/server-launch';
import type * as Udev from '#main/setup/udev';
import type * as Deb from '../../scripts/packaging/deb';
import type * as Launchers from '../../scripts/packaging/launchers';
import type * as Plugins from '../../scripts/packaging/plugins';

const load = <Module>(path: string): Promise<Module> => tsImport(`../../${path}.ts`, import.meta.url);

export const { DEB_FILE } = await load<typeof Deb>('scripts/packaging/deb');
export const { writeLaunchers } = await load<typeof Launchers>('scripts/packaging/launchers');
export const { writePlugins } = await load<typeof Plugins>('scripts/packaging/plugins');
export const { serverLaunch } = await load<typeof ServerLaunch>('src-main/setup/server-launch');
export const { hasUdevRule } = await load<typeof Udev>('src-main/setup/udev');
