// Builds the plugins and the .mcpb bundle alone, into release/plugins. Every installer has them too.
import { join } from 'node:path';
import { root } from './aliases';
import { writePlugins } from './packaging/plugins';

const folder = join(root, 'release', 'plugins');
await writePlugins(process.platform, folder);
console.log(`The plugins and the bundle are in ${folder}`);
