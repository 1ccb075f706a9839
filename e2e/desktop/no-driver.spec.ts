import { expect } from '@playwright/test';
import { replaceUsb } from '../support/app-usb';
import { fakePnputil } from '../support/fake-pnputil';
import { startFirmware } from '../support/firmware-process';
import { button, card, openApp, test } from './fixtures';

test('a brick that only Windows sees is said to lack a driver by the window, a tool, doctor and the wizard', async ({
  sandbox,
}) => {
  sandbox.env.SystemRoot = sandbox.folder;
  fakePnputil(sandbox.folder)(28);
  const { app, page } = await openApp(sandbox);
  const plug = await replaceUsb(app, await startFirmware(sandbox));
  // With no brick chosen, the window does not fall back on the simulator.
  await expect(page.getByRole('main')).toContainText(/The brick needs a driver.*no driver.*WinUSB/);
  await expect(page.getByRole('main')).not.toContainText('cable');
  await expect((await sandbox.stdio()).call('nxt_info')).rejects.toThrow(/^WRONG_DRIVER: .*WinUSB/);
  expect((await sandbox.cli(['doctor'])).stdout).toMatch(/FAIL.*WinUSB/);
  await button(page, 'Find out why').click();
  await expect(page.getByRole('img', { name: /Zadig/ })).toBeVisible();

  await plug({});
  await page.keyboard.press('Control+1');
  await expect(card(page, 'Motor A')).toBeVisible();
});
