import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import type { Sandbox } from '../support/sandbox';
import { button, openApp, stopButton, test } from './fixtures';

const source = (page: Page) => page.getByRole('textbox', { name: 'Source' });
const problems = (page: Page) => page.getByRole('status', { name: 'Problems' });
const output = (page: Page) => page.getByRole('region', { name: 'Console' });
const pathOf = ({ home }: Sandbox, name: string) => join(home, 'behaviors', `${name}.py`);

async function openEditor(sandbox: Sandbox) {
  const desktop = await openApp(sandbox, 'Behaviors');
  await expect(source(desktop.page)).toBeVisible();
  return desktop;
}

async function createBehavior(page: Page, name: string) {
  await button(page, 'New').click();
  await page.keyboard.type(`${name}\n`);
  await expect(source(page)).toContainText('robot.drive_distance(20)');
  await source(page).click();
  await page.keyboard.press('ControlOrMeta+a');
}

test('a faulty script gets a diagnostic, is fixed, and runs with its line highlighted', async ({ sandbox }) => {
  const { page } = await openEditor(sandbox);
  await createBehavior(page, 'mine');
  await page.keyboard.type('def run(robot):\nprint("héllo")\nrobot.drive_distnce(40, power=500)');
  await expect(problems(page)).toContainText('Line 3: robot has no method drive_distnce. Did you mean drive_distance?');
  await expect(page.locator('.cm-lintRange-error')).toHaveText('drive_distnce');
  await button(page, 'Run').click();
  await expect(output(page)).toContainText('line 3, column 11');

  await problems(page).getByRole('button').click();
  for (let count = 0; count < 'drive_dist'.length; count++) await page.keyboard.press('ArrowRight');
  await page.keyboard.type('a');
  await expect(problems(page)).toContainText('power must be a number from 1 to 100, but is 500');
  await page.keyboard.press('End');
  await page.keyboard.press('ArrowLeft');
  await page.keyboard.press('Backspace');
  await expect(problems(page)).toContainText('No problems');

  await button(page, 'Run').click();
  await expect(page.locator('.line-running')).toHaveText('robot.drive_distance(40, power=50)');
  await expect(output(page)).toContainText(/héllo\s*completed/);
  expect((await (await sandbox.stdio()).call('simulator_state')).pose.x_cm).toBeCloseTo(40, 0);
});

test('robot. completes and explains its methods, and a rehearsal draws the path and moves nothing', async ({
  sandbox,
}) => {
  const { page } = await openEditor(sandbox);
  await createBehavior(page, 'mine');
  await page.keyboard.type('def run(robot):\nrobot.drive_d');
  await expect(page.locator('.cm-completionInfo')).toContainText('drive_distance(distance_cm, power=40');
  await page.getByRole('option', { name: 'drive_distance' }).click();
  await page.keyboard.type('(200)\nreturn 1 / 0');
  await source(page).getByText('drive_distance').hover();
  await expect(page.locator('.cm-tooltip-hover')).toContainText('Negative goes backwards');

  await button(page, 'Rehearse').click();
  await expect(output(page)).toContainText(/Line 3: ZeroDivisionError.*1 collision/);
  await expect(page.locator('.line-failed')).toHaveText('return 1 / 0');
  await expect(output(page).getByRole('img')).toHaveJSProperty('naturalWidth', 480);
  expect((await (await sandbox.stdio()).call('simulator_state')).pose.x_cm).toBe(0);
});

test("Stop run and STOP both end a run, a host's too", async ({ sandbox }) => {
  const { page } = await openEditor(sandbox);
  await button(page, 'Run').click();
  await button(page, 'Stop run').click();
  await expect(output(page)).toContainText(/stopped.*The person stopped the run/);
  await (await sandbox.stdio('my host')).call('run_behavior', { name: 'avoid_obstacles', wait: false });
  await expect(output(page)).toContainText(/running.*run by my host/);
  await stopButton(page).click();
  await expect(output(page)).toContainText(/stopped.*The person pressed STOP/);
  await expect(button(page, 'Run')).toBeDisabled();
});

test('files are renamed and deleted, and changes from outside show without costing unsaved text', async ({
  sandbox,
}) => {
  const { page } = await openEditor(sandbox);
  await createBehavior(page, 'mine');
  await (
    await sandbox.stdio()
  ).call('submit_behavior', { name: 'mine', source: 'def run(robot):\n    return "by a host"\n' });
  await expect(source(page)).toContainText('by a host');

  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('# unsaved');
  writeFileSync(pathOf(sandbox, 'mine'), '\uFEFFdef run(robot):\r\n\treturn "by Notepad"\r\n');
  await expect(page.getByText('This file was changed outside the editor')).toBeVisible();
  await expect(source(page)).toContainText('# unsaved');
  await button(page, 'Discard mine').click();
  await expect(source(page)).toContainText('by Notepad');

  await source(page).press('ControlOrMeta+End');
  await page.keyboard.type('# again');
  rmSync(pathOf(sandbox, 'mine'));
  await button(page, 'Save mine').click();
  await expect(button(page, 'Save')).toBeDisabled();

  await button(page, 'Rename').click();
  await page.keyboard.type('SQUARE');
  await expect(page.getByText('differs from square only by letter case')).toBeVisible();
  await page.keyboard.type('_2\n');
  await expect(button(page, 'SQUARE_2')).toBeVisible();
  expect(readFileSync(pathOf(sandbox, 'SQUARE_2'), 'utf8')).toBe('def run(robot):\n\treturn "by Notepad"\n# again');
  await button(page, 'Delete').click();
  await button(page, 'Delete it').click();
  await expect.poll(() => existsSync(pathOf(sandbox, 'SQUARE_2'))).toBe(false);
  expect(readdirSync(join(sandbox.home, 'behaviors', '.previous')).join()).toContain('SQUARE_2.');
});

test('unsaved text survives a quit right after the last key, and a kill', async ({ sandbox }) => {
  const first = await openEditor(sandbox);
  await button(first.page, 'square').click();
  await expect(source(first.page)).toContainText('SIDE_CM');
  await source(first.page).press('ControlOrMeta+Home');
  await first.page.keyboard.type('# before the quit');
  await first.app.close();

  const second = await openEditor(sandbox);
  await expect(source(second.page)).toContainText('# before the quit');
  await source(second.page).press('ControlOrMeta+Home');
  await second.page.keyboard.type('# before the kill');
  await expect.poll(() => readFileSync(join(sandbox.home, 'drafts.json'), 'utf8')).toContain('# before the kill');
  process.kill(await second.app.evaluate(() => process.pid), 'SIGKILL');

  const third = await openEditor(sandbox);
  await expect(source(third.page)).toContainText('# before the kill# before the quit');
  expect(readFileSync(pathOf(sandbox, 'square'), 'utf8')).not.toContain('before the');
});
