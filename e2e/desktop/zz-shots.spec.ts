import { expect } from '@playwright/test';
import { resizeWindow } from '../support/desktop';
import { button, openApp, test } from './fixtures';
test('shots', async ({ sandbox }) => {
  const d = await openApp(sandbox, 'Devices'); const { page } = d;
  await page.getByRole('radiogroup', { name: 'Device' }).getByText('Siemens NX').click();
  await expect(button(page, 'Use the built-in modeller')).toBeVisible();
  await page.screenshot({ path: '/tmp/nxref/1.png' });
  await button(page, 'Use the built-in modeller').click();
  await button(page, 'Make an example bracket').click();
  await expect(page.getByText('39.8 × 23.8 × 7.8 mm')).toBeVisible({ timeout: 30_000 });
  await page.screenshot({ path: '/tmp/nxref/2.png' });
  await page.emulateMedia({ colorScheme: 'dark' });
  const [w,h] = await d.app.evaluate(({BrowserWindow}) => BrowserWindow.getAllWindows()[0]!.getMinimumSize());
  await resizeWindow(d, w!, h!); await page.waitForTimeout(1000);
  await page.screenshot({ path: '/tmp/nxref/3.png' });
});
