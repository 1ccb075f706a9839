import { homedir } from 'node:os';
import { join } from 'node:path';
import { folderFrom } from '#main/platform/home';

/** Where the NX bridge leaves its descriptor. The journal has the same rule. */
export function nxStateFolder(env: NodeJS.ProcessEnv): string {
  const base = folderFrom(env.LOCALAPPDATA) ?? folderFrom(env.XDG_STATE_HOME) ?? join(homedir(), '.local', 'state');
  return folderFrom(env.NX_MCP_STATE_DIR) ?? join(base, 'nx-mcp');
}
