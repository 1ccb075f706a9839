import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { expectNear } from '../driver/expectations.suite';
import { built, firstMatch } from '../support/sandbox';
import { createSandbox, REAL_TIME_DEGREES, SOON } from '../support/vitest-sandbox';

test('call takes JSON or words, and state shows the outcome', async () => {
  const sandbox = createSandbox();
  expect(await sandbox.hubStatus()).toMatchObject({ running: false });
  const move = await sandbox.cli(['call', 'move_motor_relative', '{"port":"A","power":80,"degrees":90}']);
  expect([move.code, JSON.parse(move.stdout).ok]).toEqual([0, true]);
  await sandbox.cli(['call', 'move_motors_absolute', 'ports=b,c', 'powers=[80,80]', 'target_degrees=-30,30']);
  const rotations = [...(await sandbox.cli(['state'])).stdout.matchAll(/rotation=(-?\d+)/g)];
  [90, -30, 30].forEach((degrees, index) => expectNear(Number(rotations[index]?.[1]), degrees, REAL_TIME_DEGREES));
  expect(await sandbox.cli(['call', 'run_motor', '{port:B}'])).toMatchObject({
    code: 1,
    stdout: '',
    stderr: expect.stringMatching(/^INVALID_ARGUMENT: .*port=B/),
  });
  expect(await sandbox.cli(['call', 'fly'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/^UNKNOWN_TOOL/) });
});

test('stop latches across hubs, and release needs a person', async () => {
  const sandbox = createSandbox();
  const run = ['call', 'move_motor_relative', 'port=A', 'power=80', 'degrees=5'];
  expect(await sandbox.cli(['stop'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Stopped: Simulator/) });
  await sandbox.cli(['hub', 'stop']);
  expect(await sandbox.hubStatus()).toMatchObject({ running: false });
  expect(await sandbox.cli(['release'])).toMatchObject({ code: 1, stderr: expect.stringMatching(/^ACCESS_DENIED/) });
  expect((await sandbox.cli(run)).stderr).toMatch(/^STOP_LATCHED/);
  expect((await sandbox.cli(['release', '--i-am-present'])).code).toBe(0);
  expect((await sandbox.cli(run)).code).toBe(0);
});

test('a continuous run stays in the foreground until Ctrl-C, or until somebody stops it', async () => {
  const sandbox = createSandbox();
  const watcher = await sandbox.stdio();
  for (const ending of ['Ctrl-C', 'emergency_stop']) {
    const child = sandbox.spawn(process.execPath, [built('cli'), 'call', 'run_motor', 'port=A', 'power=30']);
    await firstMatch(child.stderr, /Ctrl-C/);
    expect((await watcher.call('motor_state', { port: 'A' })).owner).toBe(`command line ${child.pid}`);
    await Promise.all([
      once(child, 'exit'),
      ending === 'Ctrl-C' ? child.kill('SIGINT') : watcher.call('emergency_stop'),
    ]);
    await expect.poll(async () => (await watcher.call('motor_state', { port: 'A' })).mode, SOON).toBe('idle');
  }
});

test('limits saved by Notepad count, anyone may lower one, and only a person raises it', async () => {
  const sandbox = createSandbox();
  mkdirSync(sandbox.home);
  writeFileSync(join(sandbox.home, 'settings.json'), '\uFEFF{\r\n  "powerCap": 60\r\n}\r\n\r\n');
  expect((await sandbox.cli(['limits'])).stdout).toMatch(/^Power cap: 60\n.* 300 s/);
  expect((await sandbox.cli(['limits', '--power-cap', '40'])).stdout).toMatch(/^Power cap: 40/);
  expect((await sandbox.cli(['limits', '--power-cap', '41'])).stderr).toMatch(/^ACCESS_DENIED/);
  expect((await sandbox.cli(['limits', '--power-cap', '41', '--i-am-present'])).stdout).toMatch(/^Power cap: 41/);
  expect((await sandbox.cli(['limits', '--guard', 'off'])).stderr).toMatch(/^ACCESS_DENIED/);
  expect((await sandbox.cli(['limits', '--guard', 'off', '--i-am-present'])).stdout).toMatch(/guard: off/);
  expect((await sandbox.cli(['limits', '--guard', 'on'])).stdout).toMatch(/guard: on/);
});

test('selftest moves nothing unasked, and notices a motor that does not turn', async () => {
  const sandbox = createSandbox();
  const { call } = await sandbox.stdio();
  expect(await sandbox.cli(['selftest'])).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/Round trip: +[\d.]+ ms/),
    stderr: expect.stringMatching(/^ACCESS_DENIED/),
  });
  expect((await call('simulator_state')).motors.map(({ degrees }) => degrees)).toEqual([0, 0, 0]);
  await call('simulator_fault', { fault: 'block_motor', port: 'A' });
  expect(await sandbox.cli(['selftest', '--port', 'a', '--i-am-present'])).toMatchObject({
    code: 1,
    stderr: expect.stringMatching(/stalled/),
  });
});
