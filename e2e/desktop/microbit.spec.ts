import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { resizeWindow, showPage } from '../support/desktop';
import { QemuMicrobit } from '../support/microbit-qemu';
import { audit } from './audit';
import { button, card, openApp, pick, stopButton, test } from './fixtures';

const led = (page: Page, row: number, column: number) => button(page, `Row ${row}, column ${column}`);
const showPanel = (page: Page) => page.getByRole('radiogroup', { name: 'Device' }).getByText('micro:bit').click();

test('the panel draws, presses and switches a simulated micro:bit that a host shares', async ({ sandbox }) => {
  const desktop = await openApp(sandbox, 'Devices');
  const { page } = desktop;
  await resizeWindow(desktop, 960, 560);
  await showPanel(page);
  await pick(page, 'Port', 'Simulator');
  const { call } = await sandbox.stdio('a host', { MICROBIT_PORT: 'sim', ROBOT_TOOLSETS: 'microbit' });

  await call('display_image', { image: '90000:00000:00000:00000:00000' });
  await expect(led(page, 1, 1)).toHaveAttribute('aria-pressed', 'true');
  await led(page, 1, 1).click();
  await led(page, 2, 3).click();
  await page.keyboard.press('ArrowDown');
  await page.keyboard.press('Space');
  await expect.poll(async () => (await call('microbit_read_display')).image).toBe('00000:00900:00900:00000:00000');

  await button(page, 'Press B').click();
  await expect(button(page, 'Press B')).toHaveAttribute('data-pressed');
  await call('microbit_write_pin', { pin: 2, power: 40 });
  await expect(card(page, 'Pin 2')).toContainText('on at 40 %a host');
  await audit(page, 'micro:bit');
  await stopButton(page).click();
  await expect(card(page, 'Pin 2')).toBeHidden();
  await expect(button(page, 'Switch on')).toBeDisabled();

  await call('microbit_simulate', { light_level: 77 });
  await expect(card(page, 'Light')).toContainText('77');
  await button(page, 'Chart Light').click();
  await expect(page.getByRole('main')).toContainText(/micro:bit light.*77/);

  await desktop.app.close();
  const again = await openApp(sandbox, 'Devices');
  await showPanel(again.page);
  await expect(again.page.getByRole('combobox', { name: 'Port', exact: true })).toHaveValue('Simulator');
});

test('the window installs the program on real MicroPython, and then drives a pin', async ({ sandbox }) => {
  const board = await QemuMicrobit.start(sandbox.folder);
  sandbox.onClose(() => board.close());
  const own = 'print("mine")\n';
  await board.load(own, 'mine\r\n');
  sandbox.env.MICROBIT_PORT = board.address;
  const { page } = await openApp(sandbox, 'Devices');
  await showPanel(page);
  await button(page, 'Install the program').click();
  await button(page, 'Save and replace it').click();
  await expect(card(page, 'Temperature')).toContainText('21', { timeout: 30_000 });
  const backups = join(sandbox.home, 'microbit-backups');
  expect(readdirSync(backups).map((folder) => readFileSync(join(backups, folder, 'main.py'), 'utf8'))).toEqual([own]);
  await expect(page.getByText(`is saved as ${backups}`)).toBeVisible();

  await led(page, 5, 5).click();
  await board.untilOutput(`PIXELS|${'0'.repeat(24)}9|`);
  await button(page, 'Switch on').click();
  await expect.poll(() => board.isHigh('pin1')).toBe(true);
  await showPage(page, 'Activity');
  await expect.poll(() => board.isHigh('pin1')).toBe(false);
  await expect(page.getByRole('main')).toContainText('microbit_install');

  await showPage(page, 'Devices');
  await button(page.getByRole('main'), 'Disconnect').click();
  await expect(page.getByText('An editor can use the micro:bit now')).toBeVisible();
  await (await sandbox.stdio('a host', { ROBOT_TOOLSETS: 'microbit' })).call('microbit_status');
  await expect(page.getByText(`A host has connected the micro:bit at ${board.address}`)).toBeVisible();
});
