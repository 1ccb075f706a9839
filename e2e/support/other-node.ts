import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { runOrFail } from './commands';

/** The executable of that version of Node, which is installed from conda-forge at first use. */
export async function otherNode(major: number, system?: 'windows'): Promise<string> {
  const cache = process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache');
  const folder = join(cache, system ? `${system}-node-${major}` : `node-${major}`);
  const node = join(folder, system ? 'node.exe' : 'bin/node');
  const flags = system ? ['--platform', 'win-64', '--no-deps'] : [];
  if (!existsSync(node))
    await runOrFail('micromamba', ['create', '-qy', '-p', folder, '-c', 'conda-forge', ...flags, `nodejs=${major}`]);
  return node;
}
