// Where each host keeps its user's configuration.
import { readdir, stat } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { HostId } from '#shared/setup/hosts';
import { folderFrom } from '#main/platform/home';
import type { Machine } from '../machine';

export interface Location {
  found: boolean;
  /** One file, unless it cannot be told which the host reads. */
  candidates: [string, ...string[]];
  /** The host reads every candidate, and the first wins. */
  readsAll?: boolean;
}

const exists = (path: string): Promise<boolean> => stat(path).then(Boolean, () => false);

async function existing(paths: string[]): Promise<string[]> {
  const present = await Promise.all(paths.map(exists));
  return paths.filter((_, index) => present[index]);
}

const xdgConfig = ({ env, userHome }: Machine): string => folderFrom(env.XDG_CONFIG_HOME) ?? join(userHome, '.config');

function appData(machine: Machine): string {
  const { platform, env, userHome } = machine;
  if (platform === 'win32') return folderFrom(env.APPDATA) ?? join(userHome, 'AppData', 'Roaming');
  return platform === 'darwin' ? join(userHome, 'Library', 'Application Support') : xdgConfig(machine);
}

async function inOwnFolder(...parts: string[]): Promise<Location> {
  const file = join(...parts);
  return { found: await exists(dirname(file)), candidates: [file] };
}

/** Windows redirects a packaged (MSIX) app's AppData, but lets it see a classic file until it has one of its own. */
async function claudeDesktop(machine: Machine): Promise<Location> {
  const tail = ['Claude', 'claude_desktop_config.json'];
  const classic = await inOwnFolder(appData(machine), ...tail);
  if (machine.platform !== 'win32') return classic;
  const packages = join(folderFrom(machine.env.LOCALAPPDATA) ?? join(machine.userHome, 'AppData', 'Local'), 'Packages');
  const packaged = (await readdir(packages).catch(() => []))
    .filter((name) => name.startsWith('Claude_'))
    .toSorted()
    .map((name) => join(packages, name, 'LocalCache', 'Roaming', ...tail));
  const choices = [await existing(packaged), await existing(classic.candidates), packaged];
  const [first, ...others] = choices.find((files) => files.length > 0) ?? [];
  return first ? { found: true, candidates: [first, ...others] } : classic;
}

async function claudeCode({ env, userHome }: Machine): Promise<Location> {
  const chosen = folderFrom(env.CLAUDE_CONFIG_DIR);
  const file = join(chosen ?? userHome, '.claude.json');
  return { found: (await existing([file, chosen ?? join(userHome, '.claude')])).length > 0, candidates: [file] };
}

async function opencode(machine: Machine): Promise<Location> {
  const plain = await inOwnFolder(xdgConfig(machine), 'opencode', 'opencode.json');
  const [file] = plain.candidates;
  const [first, ...others] = await existing([`${file}c`, file]);
  return first ? { found: true, candidates: [first, ...others], readsAll: true } : plain;
}

export const LOCATIONS: Record<HostId, (machine: Machine) => Promise<Location>> = {
  'claude-desktop': claudeDesktop,
  'claude-code': claudeCode,
  codex: ({ env, userHome }) => inOwnFolder(folderFrom(env.CODEX_HOME) ?? join(userHome, '.codex'), 'config.toml'),
  cursor: ({ userHome }) => inOwnFolder(userHome, '.cursor', 'mcp.json'),
  vscode: (machine) => inOwnFolder(appData(machine), 'Code', 'User', 'mcp.json'),
  opencode,
  gemini: ({ env, userHome }) => inOwnFolder(folderFrom(env.GEMINI_CLI_HOME) ?? userHome, '.gemini', 'settings.json'),
};
