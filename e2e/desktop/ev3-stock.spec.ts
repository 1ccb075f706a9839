import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { tsImport } from 'tsx/esm/api';
import { resizeWindow } from '../support/desktop';
import type * as Stock from '../support/ev3-stock';
import { audit } from './audit';
import { button, card, openApp, pick, pickFileWith, saveWith, test } from './fixtures';

// Playwright's own loader cannot import JSON, as the simulator's worlds are.
const { PROGRAM, serveStockEv3 }: typeof Stock = await tsImport('../support/ev3-stock.ts', import.meta.url);

test("the wizard connects an EV3 with LEGO's firmware, and its panel drives it and runs its programs", async ({
  sandbox,
}) => {
  const { brick, env, events, cut, close } = await serveStockEv3();
  sandbox.onClose(close);
  const desktop = await openApp(sandbox, 'Setup');
  const { page } = desktop;
  const result = page.getByRole('status', { name: 'Result' });

  await page.getByRole('radiogroup', { name: 'Kind of brick' }).getByText('EV3').click();
  await expect(result).toContainText(/EV3s? (is|are) on USB/);
  await page.getByRole('combobox', { name: 'Bluetooth port' }).fill(join(sandbox.folder, 'none'));
  await button(page, 'Connect by Bluetooth').click();
  await expect(page.getByText(/Cannot open .*outgoing port/)).toBeVisible();
  await audit(page, "the EV3's wizard");
  await page.getByRole('combobox', { name: 'Bluetooth port' }).fill(env.EV3_CONNECTION);
  await button(page, 'Connect by Bluetooth').click();
  await expect(result).toContainText(/EV3 answers.*V1\.04H.*7\.9 V/);
  await button(page, 'Next').click();
  await expect(card(page, 'Sensor 4')).toContainText('100 cm');
  await button(page, 'Test D').click();
  await expect(card(page, 'Motor D')).toContainText('It turned 30° and back.');
  await button(page, 'Next').click();
  await expect(page.getByRole('region', { name: 'The text to copy' })).toContainText(
    `EV3_CONNECTION=${env.EV3_CONNECTION}`,
  );
  await button(page, 'Finish').click();

  await expect(card(page, 'EV3')).toContainText('firmware V1.04H');
  await pick(page, 'Light', 'Light: red');
  await page.getByLabel('Text for the screen').fill('Hello');
  await button(page, 'Show').click();
  await expect.poll(() => [brick.light, brick.screen]).toEqual([2, ['Hello']]);

  brick.warn(0x08);
  await expect(result).toContainText(/shows a warning.*a full memory/);
  await audit(page, "the EV3's panel with a warning");
  brick.pressed.add(2);
  brick.releaseButtons();
  await expect(result).toBeHidden();
  brick.warnings = 0;

  const file = join(sandbox.folder, 'go.rbf');
  writeFileSync(file, PROGRAM);
  await pickFileWith(desktop, 'Upload', file);
  expect((await saveWith(sandbox, button(page, 'Download go.rbf'))).bytes).toEqual(PROGRAM);
  await button(page, 'Start go.rbf').click();
  await expect.poll(() => brick.program).toBe('../prjs/Uploads/go.rbf');
  await resizeWindow(desktop, 960, 560);
  await audit(page, "the EV3's panel with files");
  await button(page, 'Stop the program').click();
  await expect(button(page, 'Stop the program')).toBeHidden();
  await button(page, 'Delete go.rbf').click();
  await button(page, 'Delete it').click();
  await expect.poll(() => brick.storage.files.has('../prjs/Uploads/go.rbf')).toBe(false);
  await expect(button(page, 'Delete go.rbf')).toBeHidden();

  // During a reading. Between two, the panel connects again at once, and has nothing to say.
  events.once('packet', cut);
  await expect(page.getByText(/ends a move by itself. The app keeps trying/)).toBeVisible();
  await page.getByRole('application', { name: 'Drive pad' }).focus();
  await page.keyboard.down('ArrowUp');
  await expect.poll(() => brick.update().motors.B.position).toBeGreaterThan(100);
  brick.pressed.add(6);
  await expect(button(page, 'Release')).toBeVisible();
  await expect.poll(() => brick.update().motors.B.state).toBe('coasting');
});
