// The journal's own guards, from a client that is not ours.
import { existsSync, mkdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { expect, test } from 'vitest';
import { Journal } from '../siemens-nx/journal';
import { EXPERIMENTAL, Studio, workspaceOf } from '../siemens-nx/studio';
import type { Sandbox } from '../support/sandbox';
import { createSandbox, SOON } from '../support/vitest-sandbox';

const descriptorOf = ({ folder }: Sandbox) => join(folder, 'nx-state', 'bridge.json');

async function send(sandbox: Sandbox, request: object | string) {
  const { port, token } = JSON.parse(readFileSync(descriptorOf(sandbox), 'utf8'));
  const whole = { jsonrpc: '2.0', protocol_version: 1, id: 7, token, method: 'nx_status', params: {} };
  const socket = connect(port, '127.0.0.1');
  socket.write(typeof request === 'string' ? request : `${JSON.stringify({ ...whole, ...request })}\n`);
  return JSON.parse(await text(socket));
}

test('it starts only with the opt-in flag, a workspace and a new stop file inside that', async () => {
  const sandbox = createSandbox();
  const refusal = async (env: Record<string, string>) => {
    const journal = await Journal.start(sandbox, env);
    await journal.ended;
    return journal.stderr;
  };
  expect(await refusal({ NX_MCP_ALLOW_UNVERIFIED_PYTHON_BRIDGE: '' })).toContain('PYTHON_BRIDGE=1');
  expect(await refusal({ NX_MCP_WORKSPACE: ' ' })).toContain('NX_WORKSPACE_NOT_CONFIGURED');
  expect(await refusal({ NX_MCP_BRIDGE_STOP_FILE: '../stop' })).toContain('NX_PATH_OUTSIDE_WORKSPACE');
  writeFileSync(join(workspaceOf(sandbox), 'stop'), '');
  expect(await refusal({})).toContain('already exists');
  expect(existsSync(descriptorOf(sandbox))).toBe(false);
});

test('it refuses bad requests, paths outside, tools that it was not given, and a second bridge', async () => {
  const sandbox = createSandbox();
  const journal = await Journal.start(sandbox, { NX_MCP_ENABLE_JOURNAL: '1' });
  expect(JSON.parse(readFileSync(descriptorOf(sandbox), 'utf8'))).toEqual({
    protocol_version: 1,
    host: '127.0.0.1',
    port: expect.any(Number),
    token: expect.stringMatching(/^[0-9a-f]{64}$/),
    pid: journal.child.pid,
    nx_version: 'stand-in',
  });
  expect(statSync(descriptorOf(sandbox)).mode & 0o777).toBe(0o600);
  const create = (path: string) => ({ method: 'nx_create_part', params: { path } });
  const refused: [object | string, string][] = [
    [{ token: '0'.repeat(64) }, 'AUTH_FAILED'],
    [{ token: 'ü' }, 'AUTH_FAILED'],
    [{ token: undefined }, 'AUTH_FAILED'],
    [{ protocol_version: 2 }, 'PROTOCOL_VERSION_MISMATCH'],
    [{ params: [] }, 'INVALID_REQUEST'],
    ['hello\n', 'INVALID_REQUEST'],
    [`${'['.repeat(100_000)}\n`, 'INVALID_REQUEST'],
    ['x'.repeat(2 ** 20 + 1), 'REQUEST_TOO_LARGE'],
    [{ params: { extra: 1 } }, 'INVALID_ARGUMENT'],
    [create(join(sandbox.folder, 'a.prt')), 'PATH_OUTSIDE_WORKSPACE'],
    [create(`${workspaceOf(sandbox)}/../a.prt`), 'PATH_OUTSIDE_WORKSPACE'],
    [create('a.prt'), 'PATH_OUTSIDE_WORKSPACE'],
    [{ method: 'nx_run_journal', params: { path: 'journals/a.py' } }, 'TOOL_NOT_FOUND'],
  ];
  for (const [request, code] of refused)
    expect(await send(sandbox, request), code).toMatchObject({ ok: false, error: { code: `NX_${code}` } });
  const nx = await Studio.open(sandbox, EXPERIMENTAL);
  expect((await nx.failure('nx_list_open_parts')).suggestion).toContain('NX_MCP_ENABLE_EXPERIMENTAL=1');
  expect((await Journal.start(sandbox)).stderr).toContain('NX_BRIDGE_ALREADY_RUNNING');
  expect(await send(sandbox, {})).toMatchObject({ id: 7, ok: true, result: { connected: true } });
  expect(await journal.stop()).toEqual({ code: 0, stderr: '' });
  expect(existsSync(descriptorOf(sandbox))).toBe(false);
});

test('when NX dies in a call, the outcome is unknown, and the next bridge is not asked again', async () => {
  const sandbox = createSandbox();
  const flags = { ...EXPERIMENTAL, NX_MCP_ENABLE_JOURNAL: '1' };
  const [journal, nx] = await Promise.all([Journal.start(sandbox, flags), Studio.open(sandbox, flags)]);
  mkdirSync(nx.file('journals'));
  const source = "import time\nwith open(__file__ + '.runs', 'a') as runs: runs.write('x')\ntime.sleep(60)";
  writeFileSync(nx.file('journals/slow.py'), source);
  const running = nx.failure('nx_run_journal', { path: 'journals/slow.py' });
  const runs = () => readFileSync(nx.file('journals/slow.py.runs'), 'utf8');
  await expect.poll(runs, SOON).toBe('x');
  journal.child.kill('SIGKILL');
  expect(await running).toMatchObject({ retryable: false, details: { execution_state: 'unknown' } });
  await journal.ended;
  await Journal.start(sandbox, flags);
  expect((await nx.call('nx_status')).connected).toBe(true);
  expect(runs()).toBe('x');
});
