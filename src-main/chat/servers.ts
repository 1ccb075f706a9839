// Turns the command line into the MCP servers to start.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { extname, join, resolve } from 'node:path';
import * as z from 'zod';
import { messageOf, quote } from '#shared/errors';
import type { ServerAddress } from '#main/mcp/client';
import { ChatError } from './chat-error';

export interface ServerChoice {
  /** As the person knows it. */
  label: string;
  address: ServerAddress;
}

const MODEL_SECRETS = /^(HF_TOKEN|OPENAI_.*)$/i;
const NOT_FOR_OTHERS = /^(EV3_PASSWORD|EV3_SSH_KEY_PASSPHRASE|NXT_MCP_TOKEN|ELECTRON_RUN_AS_NODE)$/i;
const WEB_ADDRESS = /^https?:\/\//i;
/** In an installed app, this process is Electron. */
const AS_NODE = { ELECTRON_RUN_AS_NODE: '1' };

const strings = z.record(z.string(), z.coerce.string());
const serverEntries = z.record(
  z.string(),
  z.union(
    [
      z.object({
        command: z.string().min(1),
        args: z.array(z.coerce.string()).default([]),
        env: strings.default({}),
        cwd: z.string().optional(),
      }),
      z.object({ url: z.string().regex(WEB_ADDRESS), headers: strings.optional() }),
    ],
    'needs a "command", with "args" as a list, or a "url"',
  ),
  'is missing',
);

function without(env: NodeJS.ProcessEnv, ...patterns: RegExp[]): Record<string, string> {
  return Object.fromEntries(
    Object.entries(env).flatMap(([name, value]) =>
      value === undefined || patterns.some((pattern) => pattern.test(name)) ? [] : [[name, value]],
    ),
  );
}

export function ownServer(toolsets: string | undefined, env: NodeJS.ProcessEnv): ServerChoice {
  const args = [join(__dirname, 'mcp-stdio.cjs'), '--ignore-sigint', ...(toolsets ? ['--toolsets', toolsets] : [])];
  return {
    label: "The robot's server",
    address: { command: process.execPath, args, env: { ...without(env, MODEL_SECRETS), ...AS_NODE } },
  };
}

function usesUv(env: NodeJS.ProcessEnv): boolean {
  const setting = env.USE_UV?.trim();
  if (!setting) return spawnSync('uv', ['--version'], { env, windowsHide: true }).status === 0;
  if (/^(1|true|yes|on)$/i.test(setting)) return true;
  if (/^(0|false|no|off)$/i.test(setting)) return false;
  throw new ChatError(`USE_UV is ${quote(setting)}. Set it to 1 for uv, or to 0 for plain Python.`);
}

function readServerFile(path: string, inherited: Record<string, string>): ServerChoice[] {
  try {
    const { mcpServers } = z
      .object({ mcpServers: serverEntries })
      .parse(JSON.parse(new TextDecoder().decode(readFileSync(path))));
    return Object.entries(mcpServers).map(([label, entry]) => ({
      label,
      address: 'url' in entry ? entry : { ...entry, env: { ...inherited, ...entry.env } },
    }));
  } catch (error) {
    const cause =
      error instanceof z.ZodError
        ? error.issues.map((issue) => `${issue.path.join('.')} ${issue.message}`).join('; ')
        : messageOf(error);
    throw new ChatError(
      `Cannot use ${path} (${cause}). Write it as {"mcpServers": {"name": {"command": "...", "args": []}}}.`,
    );
  }
}

export function attachedServers(label: string, env: NodeJS.ProcessEnv): ServerChoice[] {
  if (WEB_ADDRESS.test(label) && URL.canParse(label)) return [{ label, address: { url: label } }];
  const inherited = without(env, MODEL_SECRETS, NOT_FOR_OTHERS);
  const started = (command: string, args: string[] = [], more = {}): ServerChoice[] => [
    { label, address: { command, args, env: { ...inherited, ...more } } },
  ];
  const path = resolve(label);
  const extension = extname(label).toLowerCase();
  if (!/^\.(py|[cm]?js|json)$/.test(extension)) return started(label);
  if (!existsSync(path)) throw new ChatError(`There is no file ${path}. Check the name of that server.`);
  if (extension === '.json') return readServerFile(path, inherited);
  if (extension !== '.py') return started(process.execPath, [path], AS_NODE);
  if (usesUv(env)) return started('uv', ['run', path]);
  return started(process.platform === 'win32' ? 'python' : 'python3', [path]);
}
