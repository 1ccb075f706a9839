import { expect } from '@playwright/test';
import { resizeWindow, showPage } from '../support/desktop';
import { startFirmware } from '../support/firmware-process';
import { audit } from './audit';
import { button, card, openApp, test } from './fixtures';

test('the window says which protection is in force and why the guard braked, and asks before turning it off', async ({
  sandbox,
}) => {
  const firmware = await startFirmware(sandbox);
  sandbox.env.NXT_CONNECTION = firmware.connection;
  const desktop = await openApp(sandbox);
  const { page } = desktop;
  const { call } = await sandbox.stdio();
  const status = card(page, 'Protection in force');
  const section = page.getByRole('region', { name: 'Protection' });
  const notice = page.getByRole('alert').filter({ hasText: 'The guard braked' });
  await expect(status).toContainText('NXT guard on');

  await call('run_motor', { port: 'A', power: 30 });
  const { pid } = await sandbox.hubStatus();
  process.kill(pid, 'SIGSTOP');
  await page.waitForTimeout(1000).finally(() => process.kill(pid, 'SIGCONT'));
  await expect(notice).toContainText('heard nothing from this computer');
  await button(notice, 'Dismiss').click();

  await call('run_motor', { port: 'A', power: 30 });
  await expect(notice).toBeHidden();
  await firmware.control({ op: 'button', button: 'enter', ms: 200 });
  await expect(notice).toContainText('a button on the brick was pressed');
  await button(page, 'NXT guard on').click();
  await expect(section).toContainText(/It last braked at \d\d:\d\d:\d\d, because a button/);
  await resizeWindow(desktop, 960, 560);
  await audit(page, 'A trip');
  await button(page, 'Release').click();
  await expect(notice).toBeHidden();

  await showPage(page, 'Settings');
  const guard = page.getByRole('switch', { name: 'Guard on the NXT' });
  await guard.press('Space');
  await button(page.getByRole('dialog'), 'Cancel').click();
  await expect(guard).toBeChecked();
  await guard.press('Space');
  await button(page, 'Turn it off').click();
  await expect(guard).not.toBeChecked();
  await expect(status).toContainText(/travel limit only.*turned off/);
  await showPage(page, 'Brick');
  await button(section, 'Open Settings').click();
  await guard.press('Space');
  await expect(status).toContainText('NXT guard on');
});
