import { expect } from '@playwright/test';
import { showPage } from '../support/desktop';
import { audit } from './audit';
import { button, card, openApp, test } from './fixtures';

test('the person describes a joint, moves it in its own degrees, and alone widens its limits', async ({ sandbox }) => {
  const { page } = await openApp(sandbox, 'Settings');
  const { call } = await sandbox.stdio();
  const dialog = page.getByRole('dialog');
  const type = async (label: string, text: string) => {
    await dialog.getByLabel(label, { exact: true }).clear();
    await dialog.getByLabel(label, { exact: true }).pressSequentially(text);
  };
  await button(page, 'Add a joint').dblclick();
  await type('Name', 'arm');
  await type('Gear ratio', '3:1');
  await type('Lower limit', '-10');
  await type('Upper limit', '-45');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toHaveText(/^Gear ratio: Type one number/);
  await type('Gear ratio', '3');
  await button(dialog, 'Save').click();
  await expect(dialog.getByRole('alert')).toHaveText(/lower limit the smaller/);
  await audit(page, 'the joint dialog');
  await type('Upper limit', '45,5');
  await button(dialog, 'Save').dblclick();
  await expect(page.getByText('Motor A, gear ratio 3, from -10° up to 45.5°.')).toBeVisible();

  await button(page, 'Change where the sensors sit').click();
  await type('Ahead, port 4', '8');
  await page.keyboard.press('Enter');
  await expect(page.getByText('Known for port 4.')).toBeVisible();
  expect(await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' })).toMatchObject({
    value: 132,
    obstacle: { x_cm: 140, y_cm: 0 },
  });

  await showPage(page, 'Dashboard');
  const position = card(page, 'Motor A').getByTestId('position');
  await button(page, 'Step arm forward 90°').click();
  await expect(position).toHaveText(/^45(\.\d)?°$/);
  await page.getByLabel('Position for arm').fill('50');
  await expect(card(page, 'Motor A')).toContainText('Use -10 to 45.5.');
  await button(page, 'Hold to run arm backwards').hover();
  await page.mouse.down();
  await expect(page.getByText('The joint is at its limit.')).toBeVisible();
  await page.mouse.up();
  await expect(position).toHaveText(/^-(10|9\.\d)°$/);

  await expect(call('set_joint', { name: 'arm', max_degrees: 90 })).rejects.toThrow(/^ACCESS_DENIED/);
  await showPage(page, 'Settings');
  await button(page, 'Change arm').click();
  await type('Upper limit', '');
  await button(dialog, 'Save').click();
  await expect(dialog).toBeHidden();
  expect(await call('move_joint', { name: 'arm', degrees: 90, power: 80 })).toMatchObject({ ok: true });
});
