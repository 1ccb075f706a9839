// What the app does around its window: the tray, the global shortcut, closing, and remembering.
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type ElectronApplication } from '@playwright/test';
import { launchDesktop } from '../support/desktop';
import { startFirmware } from '../support/firmware-process';
import { runToEnd } from '../support/sandbox';
import { button, LONG_MOVE, openApp, test } from './fixtures';

const closeWindow = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
const isShown = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].isVisible());
const boundsOf = (app: ElectronApplication) =>
  app.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].getBounds());

/** A virtual display has no tray and no notifications, so both are caught on their way to the system. */
async function catchTray(app: ElectronApplication) {
  await app.evaluate(({ Tray, Notification }) => {
    Tray.prototype.setContextMenu = (menu) => void (globalThis.trayMenu = menu);
    Notification.prototype.show = function () {
      globalThis.announced = `${this.title}. ${this.body}`;
    };
  });
  return (label: string) =>
    app.evaluate((_, wanted) => void globalThis.trayMenu.items.find((item) => item.label === wanted).click(), label);
}

test('with a host, closing leaves the app in the tray, where STOP and the global shortcut work', async ({
  sandbox,
}) => {
  const { app, page } = await openApp(sandbox);
  const clickInTray = await catchTray(app);
  const { call, client } = await sandbox.stdio();
  await call('nxt_info');
  await expect(button(page, 'Hosts: test host')).toBeVisible();
  for (const stop of [() => clickInTray('STOP'), () => runToEnd('xdotool', ['key', 'ctrl+shift+F8'])]) {
    await closeWindow(app);
    expect(await isShown(app)).toBe(false);
    expect(await app.evaluate(() => globalThis.announced)).toMatch(/is in the tray.*hosts can still drive/);
    const move = call('move_motor_relative', { ...LONG_MOVE, timeout_seconds: 20 });
    await expect.poll(() => call('motor_state', { port: 'A' })).toMatchObject({ activity: 'moving' });
    await stop();
    expect(await move).toMatchObject({ reason: 'stopped', note: 'The person pressed STOP.' });
    await clickInTray('Show the window');
    await button(page, 'Release').click();
    await expect(page.getByText('Stopped.')).toBeHidden();
  }
  await client.close();
  await expect(button(page, 'Hosts: No host')).toBeVisible();
  await Promise.all([once(app.process(), 'exit'), closeWindow(app).catch(() => {})]);
});

test('the place, the page and the theme are remembered, and a window from a lost screen comes back whole', async ({
  sandbox,
}) => {
  mkdirSync(sandbox.home);
  writeFileSync(
    join(sandbox.home, 'window.json'),
    '{"version":1,"x":5000,"y":20,"width":1100,"height":700,"isMaximized":false}',
  );
  const first = await openApp(sandbox, 'Settings');
  const area = await first.app.evaluate(({ screen }) => screen.getPrimaryDisplay().workArea);
  expect(await boundsOf(first.app)).toMatchObject({ x: area.width - 1100, width: 1100, height: 700 });
  const moved = { x: 40, y: 30, width: 1030, height: 650 };
  await first.app.evaluate(({ BrowserWindow }, bounds) => BrowserWindow.getAllWindows()[0].setBounds(bounds), moved);
  await first.page.getByText('Dark').click();
  await first.app.close();

  const { app, page } = await launchDesktop(sandbox);
  await expect(page.getByRole('radio', { name: 'Dark' })).toBeChecked();
  await expect(page.locator('html')).toHaveAttribute('data-mantine-color-scheme', 'dark');
  expect(await boundsOf(app)).toEqual(moved);
});

test('quitting also stops the motors of a windowless hub that is still busy', async ({ sandbox }) => {
  const firmware = await startFirmware(sandbox);
  sandbox.env.NXT_CONNECTION = firmware.connection;
  await (await sandbox.stdio()).call('run_motor', { port: 'A', power: 30 });
  const { app } = await openApp(sandbox);
  expect((await sandbox.hubStatus()).kind).toBe('windowless');
  await app.close();
  expect((await firmware.motors()).A.pwm).toBe(0);
});
