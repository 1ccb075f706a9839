import { once } from 'node:events';
import { expect } from '@playwright/test';
import { displayEnv, showPage } from '../support/desktop';
import { placeWall, startFirmware } from '../support/firmware-process';
import { built, MAIN_JOB } from '../support/sandbox';
import { button, card, LONG_MOVE, openApp, pick, pickBrick, shownNumber, stopButton, test } from './fixtures';

for (const peer of ['simulator', 'real firmware']) {
  test(`a host drives to the wall on the ${peer}, and the window shows the motors turn and the distance fall`, async ({
    sandbox,
  }) => {
    if (peer === 'real firmware') {
      const firmware = await startFirmware(sandbox);
      await placeWall(sandbox, firmware, 100);
      sandbox.env.NXT_CONNECTION = firmware.connection;
    }
    const { page } = await openApp(sandbox);
    await expect(card(page, 'Motor B')).toContainText('idle');
    await expect(page.getByRole('banner').getByText('Simulated')).toHaveCount(peer === 'simulator' ? 1 : 0);
    expect(await sandbox.hubStatus()).toMatchObject({ kind: 'desktop' });

    const drive = (await sandbox.stdio('my host')).call('run_motors_until_sensor', MAIN_JOB);
    await expect(card(page, 'Motor C')).toContainText(/moving.*my host/);
    const frames: number[][] = [];
    while ((await card(page, 'Motor B').textContent())?.includes('moving')) {
      frames.push([
        await shownNumber(page, 'Motor B', 'position'),
        await shownNumber(page, 'Motor C', 'position'),
        -(await shownNumber(page, 'Sensor 4', 'value')),
      ]);
      await page.waitForTimeout(100);
    }
    const result = await drive;
    expect(result).toMatchObject({ ok: true, reason: 'sensor_reached' });
    for (const column of [0, 1, 2]) {
      const values = frames.map((frame) => frame[column] ?? NaN);
      expect(new Set(values).size).toBeGreaterThan(5);
      expect(values).toEqual(values.toSorted((a, b) => a - b));
    }
    await expect.poll(() => shownNumber(page, 'Sensor 4', 'value')).toBeLessThanOrEqual(20);
    await expect(page.getByRole('region', { name: 'Recent activity' })).toContainText(
      'run_motors_until_sensor · my hostok',
    );
    await expect(button(page, 'Hosts: my host')).toBeVisible();
  });
}

test("STOP ends a host's move and latches, by pointer, by key, while typing and over a dialog, until Release", async ({
  sandbox,
}) => {
  const { page } = await openApp(sandbox);
  await expect(page.getByText('No NXT is on USB, so this is the simulator')).toBeVisible();
  const { call } = await sandbox.stdio();
  const whileTyping = async () => {
    await page.getByRole('textbox', { name: 'Position for B' }).pressSequentially('12');
    await page.keyboard.press('F8');
  };
  const overADialog = async () => {
    await pickBrick(page, 'Bluetooth');
    await expect(page.getByRole('dialog')).toBeVisible();
    await stopButton(page).click();
    await button(page, 'Close').click();
  };
  for (const press of [
    () => stopButton(page).click(),
    () => stopButton(page).press('Enter'),
    whileTyping,
    overADialog,
  ]) {
    const move = call('move_motor_relative', LONG_MOVE);
    await expect(card(page, 'Motor A')).toContainText('moving');
    await press();
    expect(await move).toMatchObject({ ok: false, reason: 'stopped', note: 'The person pressed STOP.' });
    await expect(call('run_motor', { port: 'A', power: 20 })).rejects.toThrow(/^STOP_LATCHED/);
    await page.getByRole('button', { name: 'Release' }).click();
    await expect(page.getByText('Stopped.')).toBeHidden();
  }
});

test('STOP works while a windowless hub is still busy, and then the app takes over', async ({ sandbox }) => {
  sandbox.env.NXT_CONNECTION = 'sim';
  const { call } = await sandbox.stdio();
  await call('run_motor', { port: 'A', power: 30 });
  const { page } = await openApp(sandbox);
  await expect(card(page, 'Motor A')).toContainText('running');
  expect((await sandbox.hubStatus()).kind).toBe('windowless');
  await stopButton(page).click();
  await expect.poll(() => sandbox.hubStatus()).toMatchObject({ kind: 'desktop', latched: true });
  const { rotation_count } = await call('motor_state', { port: 'A' });
  expect(rotation_count).toBeGreaterThan(0);
  await expect(card(page, 'Motor A')).toContainText(`idle${rotation_count}°`);
  await expect(page.getByText('Stopped.')).toBeVisible();
});

test('the window follows an unplug and a replug, and quitting stops the motors first', async ({ sandbox }) => {
  const firmware = await startFirmware(sandbox);
  sandbox.env.NXT_CONNECTION = firmware.connection;
  const { app, page } = await openApp(sandbox);
  await expect(card(page, 'Motor A')).toBeVisible();
  await firmware.control({ op: 'usb', plugged: false });
  await expect(page.getByRole('heading', { name: 'No brick found' })).toBeVisible();
  await stopButton(page).click();
  await expect(page.getByText('The stop was not confirmed')).toBeVisible();
  await expect(page.getByRole('main')).not.toContainText(/BRICK_NOT_FOUND|NXT_CONNECTION/);
  await firmware.control({ op: 'usb', plugged: true });
  await expect(card(page, 'Motor A')).toBeVisible();
  await expect(page.getByText('The stop was not confirmed')).toBeHidden();
  await expect(page.getByRole('region', { name: 'Recent activity' })).toContainText('STOP · the windowok');
  await page.getByRole('button', { name: 'Release' }).click();
  await expect(page.getByText('Stopped.')).toBeHidden();

  // Blocked, so that the brick's own travel limit cannot be what ends it.
  await firmware.control({ op: 'load', port: 'A', stalled: true });
  const { call } = await sandbox.stdio();
  await call('run_motor', { port: 'A', power: 50, regulated: false, stall_timeout_seconds: 30 });
  await app.close();
  expect((await firmware.motors()).A.pwm).toBe(0);
  expect((await call('nxt_info')).name).toBe('NXT');
});

test('the picker, the power cap and the sensor types reach the hub, and the real usb module loads in Electron', async ({
  sandbox,
}) => {
  const { page } = await openApp(sandbox);
  await pickBrick(page, 'NXT on USB');
  await expect(page.getByText('No NXT answers on USB. Switch it on')).toBeVisible();
  await button(page, 'Find out why').click();
  // Only the native module can say either of these.
  await expect(page.getByText(/^This system has no USB|^The brick is not on USB/)).toBeVisible();
  await showPage(page, 'Dashboard');
  await page.getByRole('button', { name: 'Use the simulator' }).click();

  await showPage(page, 'Settings');
  await page.getByRole('slider', { name: 'Power cap' }).press('Home');
  await showPage(page, 'Dashboard');
  await pick(page, 'Type of sensor 1', 'Sound');
  const { call } = await sandbox.stdio();
  await expect.poll(async () => (await call('get_robot_profile')).sensors).toContain('1:sound');
  expect(await call('run_motor', { port: 'A', power: 90 })).toMatchObject({ power: 5, power_cap: 5 });

  await (
    await sandbox.stdio('<b>elsewhere</b>', { NXT_CONNECTION: 'sim:line' })
  ).call('run_motor', { port: 'B', power: 5 });
  await page.getByRole('button', { name: 'Show it' }).click();
  await expect(card(page, 'Motor B')).toContainText('<b>elsewhere</b>');
});

test('the page is sandboxed, stays where it is, and can ask only for what the table lists', async ({ sandbox }) => {
  const { app, page } = await openApp(sandbox);
  await expect(card(page, 'Motor A')).toBeVisible();
  expect(await page.evaluate('[typeof require, typeof process, Object.keys(window.robot)]')).toEqual([
    'undefined',
    'undefined',
    ['request', 'subscribe'],
  ]);
  const preferences = await app.evaluate(({ BrowserWindow }) =>
    (
      BrowserWindow.getAllWindows()[0].webContents as unknown as { getLastWebPreferences(): object }
    ).getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  for (const request of ["'shutdown', {}", "'configure', { powerCap: 500 }"]) {
    expect(await page.evaluate(`window.robot.request(${request})`)).toMatchObject({
      error: { code: 'INVALID_ARGUMENT' },
    });
  }
  expect(
    await page.evaluate(
      "document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' })), window.ran",
    ),
  ).toBeUndefined();
  expect(await page.evaluate("window.open('about:blank')")).toBeNull();
  expect(
    await page.evaluate(
      "fetch('http://127.0.0.1:1').catch(() => {}), new Promise((resolve) => addEventListener('securitypolicyviolation', (event) => event.effectiveDirective === 'connect-src' && resolve('blocked')))",
    ),
  ).toBe('blocked');
  const url = page.url();
  await page.evaluate(
    "window.stayed = true, location.href = 'file:///', new Promise((resolve) => setTimeout(resolve, 500))",
  );
  expect(await page.evaluate('[location.href, window.stayed]')).toEqual([url, true]);
});

test('a second launch joins the first, and hub stop quits', async ({ sandbox }) => {
  const { app } = await openApp(sandbox);
  const override = { ELECTRON_OVERRIDE_DIST_PATH: (process.env.TEST_ELECTRON ?? '').replace(/[^/]+$/, '') };
  expect(
    await once(sandbox.spawn(process.execPath, [built('cli'), 'app'], { ...displayEnv(), ...override }), 'exit'),
  ).toEqual([0, null]);
  await Promise.all([once(app.process(), 'exit'), sandbox.cli(['hub', 'stop'])]);
});
