// The simulator of LEGO's firmware in real time: behind the built product and a serial port.
import { spawn } from 'node:child_process';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { expectNear } from '../driver/expectations.suite';
import { PROGRAM, serveStockEv3 } from '../support/ev3-stock';
import { built } from '../support/sandbox';
import { createSandbox } from '../support/vitest-sandbox';

async function serve() {
  const served = await serveStockEv3();
  onTestFinished(() => served.close());
  return served;
}

test('ev3-mcp drives through a serial port, and a killed hub leaves the motors braked and then free', async () => {
  const { brick, port } = await serve();
  const sandbox = createSandbox();
  const path = join(sandbox.folder, 'rfcomm');
  const socat = spawn('socat', [`pty,link=${path},raw,echo=0`, `tcp:127.0.0.1:${port},nodelay`]);
  onTestFinished(() => void socat.kill());
  await expect.poll(() => existsSync(path)).toBe(true);
  const variables = { EV3_DRY_RUN: '', EV3_CONNECTION: `serial:${path}` };
  const { call } = await sandbox.stdio('host', variables, [process.execPath, built('ev3-mcp')]);
  expect(await call('ev3_drive_distance', { distance_cm: 20 })).toMatchObject({ ok: true, dry_run: false });
  expectNear((await call('ev3_read_sensor', { port: 4 })).value, 80, 1);
  const { pid } = await sandbox.hubStatus();
  await call('ev3_run_motors', { ports: ['A'], powers: [50] });
  expect(brick.update().motors.A.state).toBe('driven');
  process.kill(pid, 'SIGKILL');
  await expect.poll(() => brick.update().motors.A.state).toBe('holding');
  await expect.poll(() => brick.update().motors.A.state, { timeout: 5000 }).toBe('coasting');
});

test('STOP from a terminal ends a program that no hub knows of', async () => {
  const { brick, env } = await serve();
  brick.storage.put('../prjs/a/go.rbf', PROGRAM);
  brick.startProgram('../prjs/a/go.rbf');
  expect((await createSandbox().cli(['stop'], env)).stdout).toContain(`Stopped: EV3 (${env.EV3_CONNECTION})`);
  expect(brick.program).toBeUndefined();
});

test('the self-test passes, and doctor finds the brick, or loads the HID library and finds none', async () => {
  const { env } = await serve();
  const sandbox = createSandbox();
  const { code, stdout } = await sandbox.cli(['selftest', '--ev3', '--port', 'd', '--i-am-present'], env);
  expect(stdout).toMatch(
    /Link: +tcp\nBrick: +EV3, firmware V1.04H.*Stop: +confirmed.*Time limit: seen.*\n +-360 +75 /s,
  );
  expect(code).toBe(0);
  const doctor = async (own: object) =>
    JSON.parse((await sandbox.cli(['doctor', '--json'], { ...env, ROBOT_TOOLSETS: 'ev3', ...own })).stdout).devices;
  for (const own of [{}, { ROBOT_TOOLSETS: 'nxt' }])
    expect(await doctor(own)).toMatchObject([
      { status: 'ok', detail: expect.stringMatching(/^firmware V1.04H; motors A, B/) },
    ]);
  const withoutNxt = await sandbox.cli(['doctor'], {
    ...env,
    ROBOT_TOOLSETS: 'ev3',
    NXT_CONNECTION: 'usb:000000000000',
  });
  expect([withoutNxt.code, /FAIL|Next/.test(withoutNxt.stdout)]).toEqual([0, false]);
  expect((await sandbox.cli(['doctor'], { ...env, NXT_CONNECTION: '' })).code).toBe(0);
  expect((await sandbox.cli(['doctor'], { ...env, NXT_CONNECTION: 'usb:000000000000' })).code).toBe(1);
  expect(await doctor({ EV3_CONNECTION: 'usb:000000000000' })).toMatchObject([{ title: 'No EV3 was found' }]);
});
