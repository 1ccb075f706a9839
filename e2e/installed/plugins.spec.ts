// Each plugin is copied away and started from its manifest, as its host would do.
import { cpSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { getMcpConfigForManifest, unpackExtension, validateManifest } from '@anthropic-ai/mcpb';
import { StdioClientTransport, type StdioServerParameters } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import { runToEnd, type Sandbox } from '../support/sandbox';
import { DEB_FOLDER, purgeDeb } from './deb';
import { test } from './fixtures';
import { writePlugins } from './packaging';

const NOT_INSTALLED = /Robot NXT Control is not installed.*Install the app/;
const readJson = (...path: string[]) => JSON.parse(readFileSync(join(...path), 'utf8'));

function claudeCode(marketplace: string, cache: string): StdioServerParameters {
  const [{ name, source }] = readJson(marketplace, '.claude-plugin/marketplace.json').plugins;
  cpSync(join(marketplace, source), cache, { recursive: true });
  expect(readJson(cache, '.claude-plugin/plugin.json').name).toBe(name);
  return { command: readJson(cache, '.mcp.json').mcpServers.nxt.command.replace('${CLAUDE_PLUGIN_ROOT}', cache) };
}

function codex(marketplace: string, cache: string): StdioServerParameters {
  const [{ name, source }] = readJson(marketplace, '.agents/plugins/marketplace.json').plugins;
  cpSync(join(marketplace, source.path), cache, { recursive: true });
  const manifest = readJson(cache, '.codex-plugin/plugin.json');
  expect(manifest.name).toBe(name);
  const { command, cwd } = readJson(cache, manifest.mcpServers).mcpServers.nxt;
  return { command, cwd: resolve(cache, cwd) };
}

async function claudeDesktop(marketplace: string, cache: string): Promise<StdioServerParameters> {
  const mcpbPath = join(marketplace, 'robot-nxt-control.mcpb');
  expect(await unpackExtension({ mcpbPath, outputDir: cache, silent: true })).toBe(true);
  expect(validateManifest(cache)).toBe(true);
  const manifest = readJson(cache, 'manifest.json');
  const options = { manifest, extensionPath: cache, systemDirs: {}, userConfig: {}, pathSeparator: '/' };
  const { command = '', args } = (await getMcpConfigForManifest(options)) ?? {};
  return { command, args };
}

const cacheIn = ({ folder }: Sandbox) => join(folder, 'plugin cache');
const connect = (sandbox: Sandbox, server: StdioServerParameters) =>
  sandbox.connect('host', new StdioClientTransport({ ...server, env: { ...sandbox.env, NXT_CONNECTION: 'sim' } }));

async function withoutTheApp(sandbox: Sandbox) {
  await purgeDeb();
  await writePlugins('linux', join(sandbox.folder, 'marketplace'));
  return join(sandbox.folder, 'marketplace');
}

for (const install of [claudeCode, codex, claudeDesktop]) {
  test(`the plugin for ${install.name} drives through the installed app`, async ({ sandbox, installed }) => {
    const server = await install(join(DEB_FOLDER, 'resources', 'plugins'), cacheIn(sandbox));
    const { call, client } = await connect(sandbox, server);
    expect(await call('run_motor', { port: 'B', power: 30 })).toMatchObject({ ok: true });
    const { pid, busy } = await sandbox.hubStatus();
    expect(busy).toBe(true);
    expect(readFileSync(`/proc/${pid}/cmdline`, 'utf8')).toContain(installed.app);
    await client.close();
    await expect.poll(() => sandbox.hubStatus()).toMatchObject({ busy: false, clients: [] });
  });
}

for (const install of [claudeCode, codex]) {
  test(`without the app, the plugin for ${install.name} says what to do`, async ({ sandbox }) => {
    const { command, cwd } = install(await withoutTheApp(sandbox), cacheIn(sandbox));
    expect(await runToEnd(command, [], { cwd, env: sandbox.env })).toEqual({
      code: 127,
      stdout: '',
      stderr: expect.stringMatching(NOT_INSTALLED),
    });
  });
}

test('without the app, the bundle answers the handshake with what to do', async ({ sandbox }) => {
  const server = await claudeDesktop(await withoutTheApp(sandbox), cacheIn(sandbox));
  await expect(connect(sandbox, { ...server, stderr: 'ignore' })).rejects.toThrow(NOT_INSTALLED);
});
