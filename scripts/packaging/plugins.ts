// The plugins hold no server, only a command that finds the installed app's. So they need no Node, and cannot go stale.
import { chmodSync, copyFileSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { PRODUCT_ID, PRODUCT_NAME, VERSION } from '#shared/product';
import { author, description, license } from '../../package.json';
import { root } from '../aliases';
import { compileForWindows } from './compile-for-windows';
import { writeMcpb } from './mcpb';

const SOURCES = join(root, 'assets', 'plugins');
const ABOUT = { name: PRODUCT_ID, version: VERSION, description, author: { name: author }, license };
/** Codex passes a server only the variables that are named. */
const VARIABLES = ['ROBOT_HOME', 'ROBOT_TOOLSETS', 'NXT_CONNECTION', 'NXT_SENSOR_MAP', 'NXT_BEHAVIOR_DIR'];

const claudeCodeFiles = (command: string): Record<string, object> => ({
  '.claude-plugin/marketplace.json': {
    name: PRODUCT_ID,
    owner: ABOUT.author,
    metadata: { description },
    plugins: [{ name: PRODUCT_ID, source: './claude-code', description }],
  },
  'claude-code/.claude-plugin/plugin.json': ABOUT,
  'claude-code/.mcp.json': { mcpServers: { nxt: { command: `\${CLAUDE_PLUGIN_ROOT}/${command}` } } },
});

const codexFiles = (command: string): Record<string, object> => ({
  '.agents/plugins/marketplace.json': {
    name: PRODUCT_ID,
    interface: { displayName: PRODUCT_NAME },
    plugins: [
      {
        name: PRODUCT_ID,
        source: { source: 'local', path: './codex' },
        policy: { installation: 'AVAILABLE', authentication: 'ON_INSTALL' },
        category: 'Education',
      },
    ],
  },
  'codex/.codex-plugin/plugin.json': {
    ...ABOUT,
    mcpServers: './.mcp.json',
    interface: { displayName: PRODUCT_NAME, shortDescription: description },
  },
  // Codex expands no variable in a command, but takes `cwd` from the plugin's folder.
  'codex/.mcp.json': {
    mcpServers: {
      nxt: { command: `./${command}`, cwd: '.', env_vars: VARIABLES, startup_timeout_sec: 10, tool_timeout_sec: 120 },
    },
  },
});

function writeCommand(platform: NodeJS.Platform, path: string): void {
  if (platform === 'win32') return compileForWindows(join(SOURCES, 'connect.c'), path);
  copyFileSync(join(SOURCES, 'connect.sh'), path);
  chmodSync(path, 0o755);
}

/** Makes `folder` a marketplace for Claude Code and for Codex, with the .mcpb in it. Gives the commands' paths. */
export async function writePlugins(platform: NodeJS.Platform, folder: string): Promise<string[]> {
  const command = platform === 'win32' ? 'connect.exe' : 'connect';
  rmSync(folder, { recursive: true, force: true });
  for (const [file, content] of Object.entries({ ...claudeCodeFiles(command), ...codexFiles(command) })) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    writeFileSync(join(folder, file), `${JSON.stringify(content, null, 2)}\n`);
  }
  const commands = ['claude-code', 'codex'].map((plugin) => join(folder, plugin, command));
  for (const path of commands) writeCommand(platform, path);
  await writeMcpb(join(folder, `${PRODUCT_ID}.mcpb`));
  return commands;
}
