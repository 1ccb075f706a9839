// Real processes of the built product, in a home of their own.
import { execFile, spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { getDefaultEnvironment, StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import type { Transport } from '@modelcontextprotocol/sdk/shared/transport.js';
import { CallToolResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { ToolInput, ToolName, ToolOutput } from '#shared/catalog';
import type { HubStatus } from '#shared/hub-protocol';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const built = (name: string): string => join(ROOT, 'dist', `${name}.cjs`);

export type Env = Record<string, string>;

export const MAIN_JOB: ToolInput<'run_motors_until_sensor'> = {
  ports: ['B', 'C'],
  powers: [40, 40],
  sensor_port: 4,
  sensor_type: 'ultrasonic',
  condition: 'lte',
  threshold: 20,
};

export interface Host<T extends Transport = Transport> {
  client: Client;
  transport: T;
  /** Rejects with the text of an error result. */
  call: <Name extends ToolName>(
    tool: Name,
    args?: ToolInput<Name>,
    options?: RequestOptions,
  ) => Promise<ToolOutput<Name>>;
}

export interface Finished {
  code: number;
  stdout: string;
  stderr: string;
}

export function runToEnd(
  command: string,
  args: string[],
  options: { env?: NodeJS.ProcessEnv; cwd?: string } = {},
): Promise<Finished> {
  return new Promise((resolve) => {
    const child = execFile(command, args, { ...options, maxBuffer: 2 ** 26 }, (_, stdout, stderr) =>
      resolve({ code: child.exitCode ?? -1, stdout, stderr }),
    );
    child.stdin?.end();
  });
}

export async function firstMatch(stream: NodeJS.ReadableStream, pattern: RegExp): Promise<string> {
  const seen: string[] = [];
  for await (const line of createInterface({ input: stream })) {
    const [match] = pattern.exec(line) ?? [];
    if (match) {
      stream.resume();
      return match;
    }
    seen.push(line);
  }
  throw new Error(`The output ended without ${pattern}:\n${seen.join('\n')}`);
}

export class Sandbox {
  readonly folder = mkdtempSync(join(tmpdir(), 'robot-'));
  readonly home = join(this.folder, 'home');
  readonly env: Env;
  readonly #cleanUps: (() => unknown)[] = [];

  /** The environment is as bare as a host's. A developer's own .env never lets a test drive their EV3. */
  constructor(env: Env = { NXT_CONNECTION: 'sim' }) {
    this.env = { ...getDefaultEnvironment(), ROBOT_HOME: this.home, EV3_DRY_RUN: '1', ...env };
  }

  onClose(cleanUp: () => unknown): void {
    this.#cleanUps.unshift(cleanUp);
  }

  /** Listing the tools first makes the SDK check every result against its output schema. */
  async connect<T extends Transport>(name: string, transport: T): Promise<Host<T>> {
    const client = new Client({ name, version: '1.0.0' });
    this.onClose(() => client.close());
    await client.connect(transport);
    await client.listTools();
    const call: Host['call'] = async (tool, args, options) => {
      const { isError, content, structuredContent } = CallToolResultSchema.parse(
        await client.callTool({ name: tool, arguments: args }, undefined, options),
      );
      if (isError) throw new Error(content[0]?.type === 'text' ? content[0].text : 'an error without text');
      return structuredContent as ToolOutput<typeof tool>;
    };
    return { client, transport, call };
  }

  stdio(
    name = 'test host',
    env: Env = {},
    [command, ...args]: [string, ...string[]] = [process.execPath, built('mcp-stdio')],
  ): Promise<Host<StdioClientTransport>> {
    return this.connect(name, new StdioClientTransport({ command, args, env: { ...this.env, ...env } }));
  }

  http(url: string, name = 'http host', headers: Env = {}): Promise<Host<StreamableHTTPClientTransport>> {
    return this.connect(name, new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }));
  }

  spawn(command: string, args: string[], env: Env = {}): ChildProcessWithoutNullStreams {
    const child = spawn(command, args, { env: { ...this.env, ...env }, cwd: ROOT });
    this.onClose(() => child.exitCode === null && child.signalCode === null && child.kill() && once(child, 'exit'));
    return child;
  }

  /** Gives the server's address. */
  serveHttp(env: Env = {}, flags: string[] = []): Promise<string> {
    return firstMatch(
      this.spawn(process.execPath, [built('mcp-http'), '--port', '0', ...flags], env).stderr,
      /http:\S+/,
    );
  }

  cli(args: string[], env: Env = {}): Promise<Finished> {
    return runToEnd(process.execPath, [built('cli'), ...args], { env: { ...this.env, ...env } });
  }

  async hubStatus(): Promise<HubStatus & { running: boolean }> {
    return JSON.parse((await this.cli(['hub', 'status', '--json'])).stdout);
  }

  async close(): Promise<void> {
    for (const cleanUp of this.#cleanUps.splice(0)) await cleanUp();
    await this.cli(['hub', 'stop']);
    // An app that is quitting still writes its profile, and a retry of rmSync would not look for new files.
    await rm(this.folder, { recursive: true, force: true, maxRetries: 10 });
  }
}
