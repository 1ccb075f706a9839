// Playwright's own loader cannot import package.json, as these scripts do.
import { tsImport } from 'tsx/esm/api';
import type * as Deb from '../../scripts/packaging/deb';
import type * as Launchers from '../../scripts/packaging/launchers';
import type * as Plugins from '../../scripts/packaging/plugins';

const load = <Module>(name: string): Promise<Module> => tsImport(`../../scripts/packaging/${name}.ts`, import.meta.url);

export const { DEB_FILE } = await load<typeof Deb>('deb');
export const { writeLaunchers } = await load<typeof Launchers>('launchers');
export const { writePlugins } = await load<typeof Plugins>('plugins');
