import { homedir } from 'node:os';
import { join, resolve } from 'node:path';

/** Outside AppData, because a packaged Claude Desktop redirects what its servers write there. */
export function homeFolder(env: NodeJS.ProcessEnv = process.env): string {
  const chosen = env.ROBOT_HOME?.trim();
  // Hosts start servers without a shell, so nothing has expanded a ~ in their config files.
  return chosen ? resolve(chosen.replace(/^~(?=$|[/\\])/, homedir)) : join(homedir(), '.robot-nxt-control');
}
