import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

export const SETTINGS_FILE = 'settings.json';
export const deviceSettingsFile = (device: string): string => `${device}.json`;

/** The full path that a variable names, if it is set. Hosts start servers without a shell, so nothing has expanded a ~. */
export function folderFrom(variable: string | undefined): string | undefined {
  return variable?.trim() ? resolve(variable.trim().replace(/^~(?=$|[/\\])/, homedir)) : undefined;
}

/** Outside AppData, because a packaged Claude Desktop redirects what its servers write there. */
export function homeFolder(env: NodeJS.ProcessEnv = process.env): string {
  return folderFrom(env.ROBOT_HOME) ?? join(homedir(), '.robot-nxt-control');
}

/** Undefined once it has been deleted, which must not keep a stop from the hub. */
export function workingFolder(): string | undefined {
  try {
    return process.cwd();
  } catch {
    return undefined;
  }
}

export function variablesNamed(names: RegExp, env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  return Object.fromEntries(Object.entries(env).filter(([name]) => names.test(name)));
}
