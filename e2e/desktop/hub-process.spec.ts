// The app's hub is a process of its own: the app cannot pause it, and neither is left without the other.
import { once } from 'node:events';
import { expect, type ElectronApplication } from '@playwright/test';
import { expectEndedByClosingHub, powerOfA, pushAgainstBlock } from '../support/blocked-motor';
import { startFirmware, type FirmwareProcess } from '../support/firmware-process';
import type { Sandbox } from '../support/sandbox';
import { button, card, LONG_MOVE, openApp, test } from './fixtures';

const BLOCKED_MS = 2000;

async function openOnFirmware(sandbox: Sandbox) {
  const firmware = await startFirmware(sandbox);
  sandbox.env.NXT_CONNECTION = firmware.connection;
  return { firmware, ...(await openApp(sandbox)) };
}

/** As Windows does while a title-bar button is held. Gives the times between which the thread stood still. */
const blockMainThread = (app: ElectronApplication) =>
  app.evaluate((_, ms) => {
    const from = Date.now();
    Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    return { from, to: Date.now() };
  }, BLOCKED_MS);

/** The true state of the motors for as long as the thread stood still. */
async function motorsWhileBlocked(app: ElectronApplication, firmware: FirmwareProcess) {
  const seen = [];
  const blocked = blockMainThread(app);
  const tick = () => new Promise<undefined>((resolve) => setTimeout(resolve, 20));
  while (!(await Promise.race([blocked, tick()]))) seen.push({ ...(await firmware.motors()), at: Date.now() });
  const { from, to } = await blocked;
  return seen.filter(({ at }) => at > from && at < to);
}

test("a main thread blocked for 2 s neither disturbs a host's motors nor trips the guard, and ends a held jog", async ({
  sandbox,
}) => {
  const { app, page, firmware } = await openOnFirmware(sandbox);
  const { call } = await sandbox.stdio();
  await call('run_motor', { port: 'C', power: 60 });
  await button(page, 'Hold to run A forwards').hover();
  await page.mouse.down();
  await expect.poll(() => powerOfA(firmware)).toBeGreaterThan(0);

  const watching = motorsWhileBlocked(app, firmware);
  const moving = page
    .waitForTimeout(200)
    .then(() => call('move_motor_relative', { port: 'B', power: 80, degrees: 180 }));
  const seen = await watching;
  expect(await moving).toMatchObject({ ok: true });
  const [first, last] = [seen[0], seen.at(-1)];
  // The move began, and arrived, while the thread stood still.
  expect(first.B.degrees).toBeCloseTo(0, 0);
  expect(Math.abs(last.B.degrees - 180)).toBeLessThan(6);
  expect(seen.filter(({ C }) => C.pwm <= 0)).toEqual([]);
  expect([first.A.pwm > 0, last.A.pwm]).toEqual([true, 0]);

  // The button is still down, and the jog does not resume.
  await page.waitForTimeout(500);
  expect(await call('motor_state', { port: 'A' })).toMatchObject({ activity: 'idle' });
  expect(await call('motor_state', { port: 'C' })).toMatchObject({ activity: 'running' });
  const { protection } = await call('nxt_info');
  expect(protection).toMatchObject({ kind: 'guard', guard_running: true });
  expect(protection.last_trip).toBeUndefined();
});

test('when the app is killed, its hub stops the motors and ends', async ({ sandbox }) => {
  const { app, firmware } = await openOnFirmware(sandbox);
  const host = await sandbox.stdio();
  await pushAgainstBlock(firmware, host);
  const move = host.call('move_motor_relative', { ...LONG_MOVE, port: 'B' });
  await expect.poll(async () => (await firmware.motors()).B.pwm).toBeGreaterThan(0);
  // The whole group, as a terminal or a task manager would.
  process.kill(-Number(app.process().pid), 'SIGKILL');
  await expectEndedByClosingHub(move);
  await expect.poll(async () => (await sandbox.hubStatus()).running).toBe(false);
  expect(await firmware.motors()).toMatchObject({ A: { pwm: 0 }, B: { pwm: 0 } });
});

test('a hub that crashes or freezes is replaced, the person is told, and nothing resumes', async ({ sandbox }) => {
  const { app, page, firmware } = await openOnFirmware(sandbox);
  await app.evaluate(({ Notification }) => {
    Notification.prototype.show = function () {
      globalThis.announced = this.body;
    };
  });
  const host = await sandbox.stdio();
  for (const [signal, cause] of [
    ['SIGKILL', 'SIGKILL'],
    ['SIGSTOP', 'it had stopped answering'],
  ] as const) {
    await pushAgainstBlock(firmware, host);
    await app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
    const { pid } = await sandbox.hubStatus();
    process.kill(pid, signal);
    await expect.poll(() => app.evaluate(() => globalThis.announced)).toContain(`The hub ended (${cause})`);
    await expect(card(page, 'Motor A')).toContainText('idle');
    expect(await powerOfA(firmware)).toBe(0);
    expect(await sandbox.hubStatus()).toMatchObject({ kind: 'desktop' });
  }
  await Promise.all([once(app.process(), 'exit'), sandbox.cli(['hub', 'stop'])]);
  expect((await sandbox.hubStatus()).running).toBe(false);
});
