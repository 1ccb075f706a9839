import { expect, type Page } from '@playwright/test';
import { showPage } from '../support/desktop';
import type { Host } from '../support/sandbox';
import { button, card, centreOf, LONG_MOVE, openApp, shownNumber, stopButton, test } from './fixtures';

const activityOf = async ({ call }: Host, port: 'A' | 'B' | 'C') => (await call('motor_state', { port })).activity;
const untilMotor = (host: Host, port: 'A' | 'B' | 'C', state: RegExp) =>
  expect.poll(() => activityOf(host, port)).toMatch(state);
const TURNING = /running|moving/;
const RESTING = /idle/;

async function holdA(page: Page, host: Host) {
  await button(page, 'Hold to run A forwards').hover();
  await page.mouse.down();
  await untilMotor(host, 'A', TURNING);
}

test('a motor is stepped, sent to a position, zeroed, braked and let coast, also by keyboard', async ({ sandbox }) => {
  const { page } = await openApp(sandbox);
  const motor = card(page, 'Motor A');
  const isAt = async (degrees: number) => {
    await expect
      .poll(async () => Math.abs((await shownNumber(page, 'Motor A', 'position')) - degrees))
      .toBeLessThanOrEqual(5);
    await expect(motor).not.toContainText('moving');
  };
  await button(page, 'Step A forward 90°').press('Enter');
  await isAt(90);
  await page.getByRole('textbox', { name: 'Position for A' }).pressSequentially('-45\n');
  await isAt(-45);
  await button(motor, 'Zero').click();
  await isAt(0);
  await button(motor, 'Brake').click();
  await expect(motor).toContainText(/holdingYou/);
  await button(motor, 'Coast').click();
  await expect(motor).toContainText('idle');

  await page.getByRole('slider', { name: 'Jog speed' }).press('ArrowRight');
  await button(page, 'Hold to run A backwards').focus();
  await page.keyboard.down('Space');
  await expect(motor).toContainText(/-35\d °\/s · -\d\d %/);
  await page.keyboard.up('Space');
  await expect(motor).toContainText('idle');
});

test('a jog takes over from a host, and ends with a release, a pointer that leaves, and a loss of focus', async ({
  sandbox,
}) => {
  const { app, page } = await openApp(sandbox);
  const host = await sandbox.stdio();
  const move = host.call('move_motor_relative', LONG_MOVE);
  await expect(card(page, 'Motor A')).toContainText('test host');
  await holdA(page, host);
  expect(await move).toMatchObject({ ok: false, reason: 'stopped', note: 'The person took over.' });
  await page.waitForTimeout(1000);
  expect(await activityOf(host, 'A')).toMatch(TURNING);
  await page.mouse.up();
  await untilMotor(host, 'A', RESTING);

  await holdA(page, host);
  await page.mouse.move(600, 30);
  await untilMotor(host, 'A', RESTING);
  await page.mouse.up();

  await holdA(page, host);
  await app.evaluate(({ BrowserWindow }) => new BrowserWindow({ width: 100, height: 100 }).focus());
  await untilMotor(host, 'A', RESTING);
});

test("a jog ends a host's behavior, which is told why", async ({ sandbox }) => {
  const { page } = await openApp(sandbox);
  const host = await sandbox.stdio();
  await host.call('submit_behavior', {
    name: 'spin',
    source: 'def run(robot):\n    while True:\n        robot.run_motor("A", 20)\n        robot.sleep(0.1)\n',
  });
  const run = host.call('run_behavior', { name: 'spin' });
  await expect(card(page, 'Motor A')).toContainText('running');
  await holdA(page, host);
  expect(JSON.stringify(await run)).toMatch(/"state":"stopped".*The person took over/);
});

test('the drive pad steers by pointer, keys and gamepad', async ({ sandbox }) => {
  const { page } = await openApp(sandbox);
  const host = await sandbox.stdio();
  const pose = async () => (await host.call('simulator_state')).pose;
  const pad = page.getByRole('application', { name: 'Drive pad' });
  const [x, y] = await centreOf(pad);
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x, y - 55);
  await expect.poll(async () => (await pose()).x_cm).toBeGreaterThan(5);
  await page.mouse.up();
  await untilMotor(host, 'B', RESTING);

  await page.keyboard.down('a');
  await expect.poll(async () => (await pose()).heading_degrees).toBeGreaterThan(20);
  await page.keyboard.press('Tab');
  await untilMotor(host, 'C', RESTING);
  await page.keyboard.up('a');

  // No gamepad is here, so the browser's list of them is replaced. It begins with the stick pushed.
  await host.call('simulator_reset');
  await page.evaluate(
    `window.gamepad = { mapping: 'standard', axes: [0, 1], buttons: [] }, navigator.getGamepads = () => [gamepad], 0`,
  );
  await expect(page.getByText('Gamepad: the left stick drives')).toBeVisible();
  await page.waitForTimeout(300);
  expect(await activityOf(host, 'B')).toBe('idle');
  await page.evaluate(
    'gamepad.axes = [0, 0], new Promise((resolve) => setTimeout(resolve, 200)).then(() => (gamepad.axes = [0, 1]))',
  );
  await expect.poll(async () => (await pose()).x_cm).toBeLessThan(-5);
  await pad.press('F8');
  await button(page, 'Release').click();
  await expect(page.getByText('Stopped.')).toBeHidden();
  await page.evaluate('gamepad.axes = [0, 0.7]');
  await page.waitForTimeout(500);
  expect(await activityOf(host, 'B')).toBe('idle');
  await showPage(page, 'Activity');
  await page.evaluate('gamepad.buttons = [{}, { pressed: true }]');
  await expect(page.getByText('Stopped.')).toBeVisible();
});

test('leaving the page, a frozen page and a killed page each end a jog, and the page comes back', async ({
  sandbox,
}) => {
  const { app, page } = await openApp(sandbox);
  const host = await sandbox.stdio();
  await holdA(page, host);
  await page.keyboard.press('Control+2');
  await untilMotor(host, 'A', RESTING);
  await page.mouse.up();
  await showPage(page, 'Dashboard');

  const pageProcess = await app.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getOSProcessId(),
  );
  await holdA(page, host);
  process.kill(pageProcess, 'SIGSTOP');
  await untilMotor(host, 'A', RESTING).finally(() => process.kill(pageProcess, 'SIGCONT'));
  await page.waitForTimeout(500);
  expect(await activityOf(host, 'A')).toBe('idle');
  await page.mouse.up();
  await expect(stopButton(page)).toBeVisible();

  await holdA(page, host);
  process.kill(pageProcess, 'SIGKILL');
  await untilMotor(host, 'A', RESTING);
  await host.call('move_motor_absolute', { port: 'B', power: 50, target_degrees: 20 });
  const pageText = () =>
    app.evaluate(({ BrowserWindow }) => {
      const { webContents } = BrowserWindow.getAllWindows()[0];
      return webContents.isCrashed() ? '' : webContents.executeJavaScript('document.body.textContent');
    });
  await expect.poll(pageText).toMatch(/STOP.*Bholdingtest host.*move_motor_absolute/);
});
