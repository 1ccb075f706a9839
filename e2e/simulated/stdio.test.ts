import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { expect, test } from 'vitest';
import { built, MAIN_JOB, type Host } from '../support/sandbox';
import { createSandbox, SOON } from '../support/vitest-sandbox';

const activityOf = async ({ call }: Host, port: 'A' | 'B') => (await call('motor_state', { port })).activity;
const line = (id: number, method: string, params: object) =>
  `${JSON.stringify({ jsonrpc: '2.0', id, method, params })}\n`;
const INITIALIZE = line(1, 'initialize', {
  protocolVersion: '2025-06-18',
  capabilities: {},
  clientInfo: { name: 'raw', version: '1' },
});
const RUN = line(2, 'tools/call', { name: 'run_motor', arguments: { port: 'A', power: 30 } });

test('lists its tools with no hub, and then does the main job with progress while another client watches', async () => {
  const sandbox = createSandbox();
  const [driver, watcher] = await Promise.all([sandbox.stdio('driver'), sandbox.stdio('watcher')]);
  expect(driver.client.getServerVersion()?.name).toBe('robot-nxt-control');
  expect(existsSync(sandbox.home)).toBe(false);

  const progress: number[] = [];
  const drive = driver.call('run_motors_until_sensor', MAIN_JOB, {
    onprogress: (note) => progress.push(note.progress),
  });
  await expect.poll(() => activityOf(watcher, 'B'), SOON).toBe('moving');
  await expect(watcher.call('run_motor', { port: 'B', power: 20 })).rejects.toThrow(
    /^PORT_BUSY: Motor B is busy: driver/,
  );
  expect(await drive).toMatchObject({ ok: true, reason: 'sensor_reached', simulated: true });
  expect((await watcher.call('read_sensor', { port: 4, sensor_type: 'ultrasonic' })).value).toBeLessThanOrEqual(20);
  expect(progress.length).toBeGreaterThan(3);
  expect(progress).toEqual([...new Set(progress)].toSorted((a, b) => a - b));
});

test('results stand alone as text and as structure, and errors start with their code', async () => {
  const { client } = await createSandbox().stdio();
  const info = await client.callTool({ name: 'nxt_info' });
  expect(info.content).toEqual([{ type: 'text', text: JSON.stringify(info.structuredContent) }]);
  const state = await client.callTool({ name: 'query_all_state' });
  expect(state.content).toEqual([
    { type: 'text', text: expect.stringMatching(/^NXT Simulator \(simulated\): battery=8000mV.*\nMotors:/) },
  ]);
  const screenshot = await client.callTool({ name: 'nxt_screenshot' });
  expect(screenshot.content).toMatchObject([
    { type: 'text' },
    { type: 'image', mimeType: 'image/png', data: expect.stringMatching(/^iVBORw0KGgo/) },
  ]);
  expect(await client.callTool({ name: 'run_motors', arguments: { ports: '["b","c"]', powers: ['20'] } })).toEqual({
    isError: true,
    content: [{ type: 'text', text: expect.stringMatching(/^INVALID_ARGUMENT: powers has 1 item/) }],
  });
});

test('a toolset hides the other tools from calls too', async () => {
  const { call } = await createSandbox().stdio('host', { ROBOT_TOOLSETS: 'nxt-core' });
  await expect(call('delete_file', { name: 'Echo.rxe' })).rejects.toThrow(/^UNKNOWN_TOOL/);
});

test("each client's own variables apply, whoever started the hub", async () => {
  const sandbox = createSandbox();
  await (await sandbox.stdio()).call('nxt_info');
  const other = await sandbox.stdio('other', { NXT_CONNECTION: 'sim:open', NXT_SENSOR_MAP: '4:Ultrasonic' });
  expect((await other.call('query_all_state', { format: 'json' })).sensors?.[3]).toMatchObject({ value: 192 });
  const wrong = await sandbox.stdio('wrong', { NXT_SENSOR_MAP: '4:sonar' });
  await expect(wrong.call('nxt_info')).rejects.toThrow(/^INVALID_ARGUMENT: NXT_SENSOR_MAP/);
  expect((await wrong.call('emergency_stop')).ok).toBe(true);
});

test('cancelling a call stops its motor', async () => {
  const host = await createSandbox().stdio();
  const cancel = new AbortController();
  const move = host.call(
    'move_motor_relative',
    { port: 'A', power: 20, degrees: 90_000, timeout_seconds: 300 },
    { signal: cancel.signal },
  );
  await expect.poll(() => activityOf(host, 'A'), SOON).toBe('moving');
  cancel.abort();
  await expect(move).rejects.toThrow(/abort/i);
  await expect.poll(() => activityOf(host, 'A'), SOON).toBe('idle');
});

test.each(['end of input', 'SIGTERM', 'SIGKILL'] as const)(
  '%s stops its motors, and stdout carried only protocol',
  async (ending) => {
    const sandbox = createSandbox();
    const watcher = await sandbox.stdio();
    const server = sandbox.spawn(process.execPath, [built('mcp')]);
    const lines: string[] = [];
    createInterface({ input: server.stdout }).on('line', (text) => lines.push(text));
    server.stdin.write(`${INITIALIZE}${RUN}`);
    await expect.poll(() => lines.length, SOON).toBe(2);
    expect(await activityOf(watcher, 'A')).toBe('running');
    if (ending === 'end of input') server.stdin.end();
    else server.kill(ending);
    await once(server, 'close');
    await expect.poll(() => activityOf(watcher, 'A'), SOON).toBe('idle');
    expect(lines.map((text) => JSON.parse(text).id)).toEqual([1, 2]);
  },
);

test('a request that is too long, too deep, no JSON or out of range gets a true refusal, and the next is served', async () => {
  const server = createSandbox().spawn(process.execPath, [built('mcp-stdio')]);
  const replies: { id: number | null; error?: { code: number }; result?: { content?: { text: string }[] } }[] = [];
  createInterface({ input: server.stdout }).on('line', (text) => replies.push(JSON.parse(text)));
  const call = (id: number, args: string) =>
    `{"method":"tools/call","params":{"name":"run_motor","arguments":${args}},"jsonrpc":"2.0","id":${id}}\n`;
  const requests = [
    INITIALIZE,
    call(2, `{"port":"${'A'.repeat(11e6)}"}`),
    call(3, `{"port":"${'A'.repeat(2e6)}"}`),
    call(4, `{"port":${'['.repeat(5000)}${']'.repeat(5000)}}`),
    call(5, '{"port":"A","power":1e999}'),
    call(6, '["A"]'),
    '{"id":7}\n',
    'not json\n',
    line(8, 'ping', {}),
  ];
  server.stdin.write(requests.join(''));
  await expect.poll(() => replies.length, SOON).toBe(requests.length);
  const said = replies.map(({ id, error, result }) => [id, error?.code ?? result?.content?.[0]?.text ?? 'served']);
  expect(Object.fromEntries(said)).toEqual({
    1: 'served',
    2: expect.stringMatching(/^INVALID_ARGUMENT: .*longer than 1 MiB/),
    3: expect.stringMatching(/^INVALID_ARGUMENT: .*longer than/),
    4: expect.stringMatching(/^INVALID_ARGUMENT: In "port", the nesting is over 32/),
    5: expect.stringMatching(/^INVALID_ARGUMENT: In "power", a number is too large/),
    6: -32602,
    7: -32600,
    null: -32700,
    8: 'served',
  });
});

test('a host that dies without closing the pipe loses its motors too', async () => {
  const sandbox = createSandbox();
  const watcher = await sandbox.stdio();
  // The pipe belongs to a second child, which outlives the host and ends when the server does.
  const hostSource = `
    const { spawn } = require('node:child_process');
    const feed = 'process.stdout.on("error", process.exit).write(process.argv[1]); setInterval(() => process.stdout.write("\\\\n"), 200)';
    const feeder = spawn(process.execPath, ['-e', feed, ${JSON.stringify(INITIALIZE + RUN)}], { stdio: ['ignore', 'pipe', 'ignore'] });
    spawn(process.execPath, [${JSON.stringify(built('mcp-stdio'))}], { stdio: [feeder.stdout, 'ignore', 'ignore'] });`;
  const host = sandbox.spawn(process.execPath, ['-e', hostSource]);
  await expect.poll(() => activityOf(watcher, 'A'), SOON).toBe('running');
  host.kill('SIGKILL');
  await expect.poll(() => activityOf(watcher, 'A'), SOON).toBe('idle');
});
