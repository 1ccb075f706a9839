// The window does what was clicked, and shows what is true.
import { expect, type Page } from '@playwright/test';
import { resizeWindow, showPage } from '../support/desktop';
import { startFirmware } from '../support/firmware-process';
import { audit } from './audit';
import { button, card, openApp, pick, pickBrick, stopButton, test } from './fixtures';

const message = (page: Page, text: string) => page.getByRole('alert').filter({ hasText: text });
const rowOf = (page: Page, text: string | RegExp) => page.getByRole('row').filter({ hasText: text });

test('quick steps add up, messages say what to click and cover nothing, and leaving a world ends the run', async ({
  sandbox,
}) => {
  sandbox.env.NXT_CONNECTION = 'sim';
  const desktop = await openApp(sandbox);
  const { page } = desktop;
  const { call } = await sandbox.stdio();
  const motor = card(page, 'Motor A');
  const step = button(page, 'Step A forward 90°');
  await step.click();
  await expect(motor).toContainText(/holding.*(89|9[01])°/);
  await step.click();
  await expect(motor).toContainText(/moving/);
  await step.click();
  await expect(motor).toContainText(/holding.*(269|27[01])°/);

  await page.getByRole('slider', { name: 'Jog speed' }).press('Home');
  await step.click({ clickCount: 3 });
  await button(motor, 'Coast').click();
  await expect(motor).toContainText('idle');
  await page.waitForTimeout(500);
  expect(await call('motor_state', { port: 'A' })).toMatchObject({ activity: 'idle' });
  await page.getByRole('slider', { name: 'Jog speed' }).press('End');

  await showPage(page, 'Behaviors');
  await button(page, 'avoid_obstacles').click();
  await button(page, 'Run').click();
  await expect.poll(async () => (await call('motor_state', { port: 'B' })).owner).toBe('behavior avoid_obstacles');
  await showPage(page, 'Telemetry');
  await button(page, 'Record').click();
  await showPage(page, 'Dashboard');
  await pick(page, 'World', 'Open floor');
  await expect(message(page, 'Recorded')).toBeVisible();
  expect(await call('behavior_status', { wait_seconds: 10 })).toMatchObject({
    state: 'stopped',
    note: 'The person picked another brick.',
  });
  expect(await call('motor_state', { port: 'B' })).toMatchObject({ activity: 'idle' });

  await call('run_behavior', { name: 'avoid_obstacles', wait: false });
  await pick(page, 'World', 'Room');
  await expect(card(page, 'Motor B')).toContainText('behavior');
  await pick(page, 'World', 'Open floor');
  await expect(page.getByText('is driving another brick')).toBeVisible();
  expect(await call('behavior_status')).toMatchObject({ state: 'running' });
  await call('stop_behavior');

  await showPage(page, 'Brick');
  await button(page, 'Start Echo.rxe').click();
  await expect(page.getByText('Echo.rxe is running')).toBeVisible();
  await page.getByRole('textbox', { name: 'Message' }).pressSequentially(`${'é'.repeat(30)}\n`);
  await expect(message(page, 'too long for a mailbox')).toBeVisible();
  await showPage(page, 'Dashboard');
  await resizeWindow(desktop, 960, 560);
  await expect.poll(() => page.evaluate('innerHeight')).toBe(560);
  const before = await page.locator('.page').boundingBox();
  await step.click();
  const refusal = message(page, 'Press "Stop the program" on the Brick page.');
  expect((await refusal.boundingBox())?.y).toBeGreaterThanOrEqual((before?.y ?? NaN) + (before?.height ?? NaN));
  expect(await page.locator('.page').boundingBox()).toEqual(before);
  await audit(page, 'A message');
  await pickBrick(page, 'Simulator');
  await expect(message(page, 'Echo.rxe was stopped')).toBeVisible();
  await (await sandbox.stdio('other', { NXT_CONNECTION: 'sim:open' })).call('run_motor', { port: 'A', power: 5 });

  await stopButton(page).click();
  await showPage(page, 'Behaviors');
  await expect(page.getByText('Stopped.')).toBeVisible();
  await page.getByRole('textbox', { name: 'Source' }).press('F5');
  await expect(page.getByRole('region', { name: 'Console' })).toContainText('press Release');
  await showPage(page, 'Activity');
  await expect(rowOf(page, 'STOP LATCHED')).toContainText('press Release');
  await expect(page.getByRole('main')).not.toContainText(/Ask the person|Call stop_/);
});

test('a brick on the network is typed once and kept, and is not called free while a host has it', async ({
  sandbox,
}) => {
  const firmware = await startFirmware(sandbox);
  const { app, page } = await openApp(sandbox);
  await pickBrick(page, 'Network');
  const address = page.getByRole('textbox', { name: 'Address and port' });
  await address.pressSequentially('127.0.0.1\n');
  await expect(page.getByText('a colon, and a port')).toBeVisible();
  await audit(page, 'The network dialog');
  await address.pressSequentially(`:${firmware.port}\n`);
  const label = `NXT on 127.0.0.1:${firmware.port}`;
  await expect(button(page, `Brick: ${label}`)).toBeVisible();
  await expect(card(page, 'Motor A')).toBeVisible();

  const { call } = await sandbox.stdio();
  await call('nxt_info');
  await pickBrick(page, 'Disconnect');
  const free = page.getByText('Other programs can use the brick now');
  await expect(free).toBeVisible();
  await call('run_motor', { port: 'A', power: 30 });
  await expect(page.getByRole('heading', { name: 'test host is driving NXT' })).toBeVisible();
  await expect(free).toBeHidden();
  await showPage(page, 'Settings');
  await expect(page.getByText('test host has connected NXT again')).toBeVisible();
  await showPage(page, 'Dashboard');
  await button(page, 'Disconnect again').click();
  await expect(free).toBeVisible();
  await expect.poll(async () => (await firmware.motors()).A.pwm).toBe(0);

  await pickBrick(page, 'Simulator');
  await expect(card(page, 'Motor A')).toBeVisible();
  await app.close();
  const again = await openApp(sandbox);
  await again.page.getByRole('button', { name: /^Brick: / }).click();
  await again.page.getByRole('menuitem', { name: label }).click();
  await expect(card(again.page, 'Motor A')).toContainText(/idle[1-9]/);
});
