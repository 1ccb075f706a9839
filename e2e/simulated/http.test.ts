import { request } from 'node:http';
import { expect, onTestFinished, test, vi } from 'vitest';
import { selectTools } from '#shared/catalog/toolsets';
import { serveHttp } from '#main/mcp/http';
import { createGuard } from '#main/mcp/http-guard';
import { built, runToEnd, type Env, type Host } from '../support/sandbox';
import { createSandbox, SOON } from '../support/vitest-sandbox';

const INITIALIZE = {
  jsonrpc: '2.0',
  id: 1,
  method: 'initialize',
  params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'raw', version: '1' } },
};
const callOf = (name: string, args: object) => ({
  jsonrpc: '2.0',
  id: 2,
  method: 'tools/call',
  params: { name, arguments: args },
});
const activityOf = async ({ call }: Host) => (await call('motor_state', { port: 'A' })).activity;

function post(url: string, body: object, headers: Env = {}, signal?: AbortSignal) {
  return new Promise<{ status?: number; session: Env; text: string }>((resolve, reject) => {
    const all = { 'content-type': 'application/json', accept: 'application/json, text/event-stream', ...headers };
    request(url, { method: 'POST', headers: all, signal, agent: false }, (response) => {
      let text = '';
      response.on('data', (chunk) => (text += chunk)).on('error', reject);
      response.on('end', () =>
        resolve({
          status: response.statusCode,
          session: { 'mcp-session-id': String(response.headers['mcp-session-id']) },
          text,
        }),
      );
    })
      .on('error', reject)
      .end(JSON.stringify(body));
  });
}

test('each session is an owner, with progress, until its DELETE', async () => {
  const sandbox = createSandbox();
  const url = await sandbox.serveHttp({}, ['--path', '/robot']);
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/robot$/);
  const [first, second] = [await sandbox.http(url, 'first'), await sandbox.http(url, 'second')];
  const onprogress = vi.fn<() => void>();
  expect((await first.call('move_motor_relative', { port: 'B', power: 20, degrees: 200 }, { onprogress })).ok).toBe(
    true,
  );
  expect(onprogress).toHaveBeenCalledWith(expect.objectContaining({ message: expect.stringMatching(/degrees to go/) }));
  await first.call('run_motor', { port: 'A', power: 30 });
  await expect(second.call('run_motor', { port: 'A', power: 30 })).rejects.toThrow(/^PORT_BUSY.*first/);
  await first.transport.terminateSession();
  await expect.poll(() => activityOf(second), SOON).toBe('idle');
});

test('a call whose connection drops is cancelled', async () => {
  const sandbox = createSandbox();
  const url = await sandbox.serveHttp();
  const watcher = await sandbox.http(url);
  const drop = new AbortController();
  const move = callOf('move_motor_relative', { port: 'A', power: 20, degrees: 90_000, timeout_seconds: 300 });
  const posting = post(url, move, (await post(url, INITIALIZE)).session, drop.signal).catch(() => {});
  await expect.poll(() => activityOf(watcher), SOON).toBe('moving');
  drop.abort();
  await posting;
  await expect.poll(() => activityOf(watcher), SOON).toBe('idle');
});

test('a silent session loses its motors and stays usable, while one with an open stream keeps them', async () => {
  const sandbox = createSandbox();
  const watcher = await sandbox.stdio();
  await watcher.call('nxt_info');
  for (const name of ['ROBOT_HOME', 'NXT_CONNECTION']) vi.stubEnv(name, sandbox.env[name]);
  const { url, server } = await serveHttp({
    host: '127.0.0.1',
    port: 0,
    path: '/mcp',
    tools: selectTools('nxt'),
    ownerTimeoutMs: 700,
  });
  onTestFinished(() => {
    vi.unstubAllEnvs();
    server.closeAllConnections();
    server.close();
  });

  await (await sandbox.http(url, 'listening')).call('run_motor', { port: 'B', power: 10 });
  const { session } = await post(url, INITIALIZE);
  expect((await post(url, callOf('run_motor', { port: 'A', power: 30 }), session)).text).toContain('"ok":true');
  await expect.poll(() => activityOf(watcher), SOON).toBe('idle');
  expect((await watcher.call('motor_state', { port: 'B' })).running).toBe(true);
  expect((await post(url, callOf('nxt_info', {}), session)).text).toContain('Simulator');
});

test('Host, Origin, token, path, session and size are checked', async () => {
  const url = await createSandbox().serveHttp({ NXT_MCP_TOKEN: 'secret', NXT_MCP_ALLOWED_HOSTS: ' Robot.test , ' });
  const statusOf = async (headers: Env, body: object = INITIALIZE, to = url) =>
    (await post(to, body, { authorization: 'Bearer secret', ...headers })).status;
  expect(await statusOf({})).toBe(200);
  expect(await statusOf({ host: 'robot.test:443', origin: 'https://robot.test' })).toBe(200);
  expect(await statusOf({ origin: 'http://localhost:6274' })).toBe(200);
  for (const host of ['other.test', '127.0.0.1.other.test']) expect(await statusOf({ host }), host).toBe(403);
  for (const origin of ['https://other.test', 'null', '']) expect(await statusOf({ origin }), origin).toBe(403);
  for (const authorization of ['', 'Bearer wrong', 'secret'])
    expect(await statusOf({ authorization }), authorization).toBe(401);
  expect(await statusOf({}, INITIALIZE, `${url}x`)).toBe(404);
  expect(await statusOf({ 'mcp-session-id': 'unknown' })).toBe(404);
  expect(await statusOf({}, { ...INITIALIZE, padding: 'x'.repeat(1_100_000) })).toBe(413);
});

test.each([{}, { NXT_MCP_ALLOW_REMOTE: 'true' }, { NXT_MCP_TOKEN: 'secret' }])(
  'binding beyond loopback is refused with only %j',
  (env) => {
    expect(() => createGuard('0.0.0.0', env)).toThrow(/NXT_MCP_ALLOW_REMOTE=true and NXT_MCP_TOKEN/);
    expect(
      createGuard('0.0.0.0', { NXT_MCP_ALLOW_REMOTE: 'true', NXT_MCP_TOKEN: 'secret' })({ host: 'localhost' })?.status,
    ).toBe(401);
  },
);

test('the variables choose the transport, and a port in use is explained', async () => {
  const sandbox = createSandbox();
  const { port } = new URL(await sandbox.serveHttp());
  const env = { ...sandbox.env, NXT_MCP_TRANSPORT: 'streamable-http', NXT_MCP_PORT: port, NXT_MCP_HOST: '' };
  expect(await runToEnd(process.execPath, [built('mcp')], { env })).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/EADDRINUSE.*--port/),
  });
});
