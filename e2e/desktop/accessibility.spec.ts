import { expect } from '@playwright/test';
import { resizeWindow, showPage } from '../support/desktop';
import { audit } from './audit';
import { button, openApp, pickBrick, stopButton, test } from './fixtures';

test('at 1024 by 640, axe finds nothing serious on any page, dialog or notice', async ({ sandbox }) => {
  test.slow();
  const desktop = await openApp(sandbox);
  const { page } = desktop;
  await resizeWindow(desktop, 1024, 640);
  const { call } = await sandbox.stdio('a host with a rather long name');
  await call('run_motor', { port: 'A', power: 20 });
  await call('move_motor_relative', { port: 'B', power: 20, degrees: 900, timeout_seconds: 0.2 });
  await call('read_file', { name: 'none.txt' }).catch(() => {});
  for (const name of await page.getByRole('navigation', { name: 'Pages' }).getByRole('button').allTextContents()) {
    await showPage(page, name);
    await audit(page, name);
  }
  await showPage(page, 'Telemetry');
  for (const opener of ['Channels', 'Logs']) {
    await button(page, opener).click();
    await audit(page, opener);
    await page.keyboard.press('Escape');
  }
  await pickBrick(page, 'Bluetooth');
  await audit(page, 'Bluetooth');
  await button(page, 'Close').click();
  await showPage(page, 'Dashboard');
  await stopButton(page).click();
  await audit(page, 'stopped');
  await pickBrick(page, 'NXT on USB');
  await audit(page, 'no brick');
});

test('Tab reaches every control of every page, and Ctrl with a digit changes the page', async ({ sandbox }) => {
  const { page } = await openApp(sandbox);
  const pages = page.getByRole('navigation', { name: 'Pages' }).getByRole('button');
  for (let index = 0; index < (await pages.count()); index++) {
    await page.keyboard.press(`Control+${index + 1}`);
    await expect(pages.nth(index)).toHaveAttribute('aria-current', 'page');
    await page.waitForTimeout(700);
    await page.evaluate(`window.unreached = new Set([...document.querySelectorAll('button, input, [role=slider], [role=application], [role=textbox]')]
      .filter((control) => control.checkVisibility() && !control.disabled && !control.ariaHidden && !(control.type === 'radio' && !control.checked))), 0`);
    const controls = await page.evaluate<number>('unreached.size');
    await page.evaluate(
      "addEventListener('focusin', ({ target }) => unreached.delete(target)), unreached.delete(document.activeElement)",
    );
    for (let count = 0; count < controls + 12; count++) {
      // In the editor, Tab indents unless it follows Escape.
      await page.keyboard.press('Escape');
      await page.keyboard.press('Tab');
    }
    expect(await page.evaluate('[...unreached].map((control) => control.outerHTML)')).toEqual([]);
  }
});
