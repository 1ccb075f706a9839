import { expect, type Page } from '@playwright/test';
import { button, card, centreOf, openApp, pick, pickBrick, shownNumber, test } from './fixtures';

const distance = (page: Page) => shownNumber(page, 'Sensor 4', 'value');

async function drag(page: Page, name: string, right: number, down: number) {
  const [x, y] = await centreOf(page.getByRole('application', { name }));
  await page.mouse.move(x, y);
  await page.mouse.down();
  await page.mouse.move(x + right, y + down, { steps: 4 });
  await page.mouse.up();
}

test('the robot and the obstacles can be dragged, the sensors notice, and the world can be reset and changed', async ({
  sandbox,
}) => {
  const { page } = await openApp(sandbox);
  const { call } = await sandbox.stdio();
  await expect.poll(() => distance(page)).toBe(132);
  await button(card(page, 'Sensor 4'), 'Zero').click();
  await expect(card(page, 'Sensor 4')).toContainText('+0 from zero');
  await drag(page, 'Robot', -60, 0);
  await expect.poll(async () => (await call('simulator_state')).pose.x_cm).toBeLessThan(-15);
  await expect(card(page, 'Sensor 4')).toContainText(/\+[1-9]\d from zero/);
  await button(page, 'Reset the robot').click();
  await expect.poll(() => distance(page)).toBe(132);

  const [, robotY] = await centreOf(page.getByRole('application', { name: 'Robot' }));
  const [, boxY] = await centreOf(page.getByRole('application', { name: 'Obstacle 1' }));
  await drag(page, 'Obstacle 1', 40, robotY - boxY);
  await expect.poll(() => distance(page)).toBeLessThan(60);
  await button(page, 'Put the obstacles back').click();
  await expect.poll(() => distance(page)).toBe(132);

  await page.getByRole('application', { name: 'Heading' }).press('ArrowLeft');
  await expect.poll(async () => (await call('simulator_state')).pose.heading_degrees).toBeCloseTo(15, 0);
  await call('drive_distance', { distance_cm: -15 });
  expect((await page.getByTestId('trail').getAttribute('points'))?.split(' ').length).toBeGreaterThan(5);
  await expect(page.getByTestId('rays').locator('path')).not.toHaveCount(0);
  await expect(card(page, 'Sensor 4').getByTestId('sparkline').locator('path')).toHaveAttribute('d', /^M.*L/);

  await call('stop_motors', { ports: ['B', 'C'], brake: false });
  await pick(page, 'World', 'Line track');
  await expect(button(page, 'Brick: Simulator, line world')).toBeVisible();
  await expect(page.getByText('No NXT is on USB, so this is the simulator')).toBeVisible();
  await button(page, 'Hosts: test host').click();
  await expect(page.getByText('test host uses another brick: Simulator.')).toBeVisible();
});

test("the brick's screen is mirrored, and the window follows an unplug, a replug and Disconnect", async ({
  sandbox,
}) => {
  const { page } = await openApp(sandbox);
  const { call } = await sandbox.stdio();
  const screen = () => page.getByRole('img', { name: "The brick's screen" }).evaluate((canvas) => canvas.toDataURL());
  await page.waitForTimeout(600);
  const before = await screen();
  await call('nxt_display_text', { text: 'Hello' });
  await expect.poll(screen).not.toBe(before);

  await call('simulator_fault', { fault: 'unplug' });
  await expect(card(page, 'Link')).toHaveText('No link');
  await button(page, 'Plug the simulator in').click();
  await expect(card(page, 'Motor A')).toBeVisible();

  await call('run_motor', { port: 'A', power: 30 });
  await pickBrick(page, 'Disconnect');
  await expect(page.getByRole('heading', { name: 'Disconnected' })).toBeVisible();
  await button(page, 'Connect again').click();
  await expect(card(page, 'Motor A')).toContainText(/idle.*[^\d]0 °\/s/);
});
