import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { expect, type Page } from '@playwright/test';
import { TOOLSETS } from '#shared/catalog';
import { runToEnd } from '../support/sandbox';
import { button, LONG_MOVE, openApp, pick, test } from './fixtures';

const toggle = (page: Page, name: string) => page.getByRole('switch', { name }).press('Space');

async function enter(page: Page, name: string, text: string) {
  await page.getByRole('textbox', { name }).fill(text);
  await page.keyboard.press('Enter');
}

test('the profile, the toolset and read-only reach hosts', async ({ sandbox }) => {
  const { page } = await openApp(sandbox, 'Settings');
  const { call } = await sandbox.stdio();
  await enter(page, 'Wheel diameter', '5000');
  await expect(page.getByText('Use 5 to 500.')).toBeVisible();
  await enter(page, 'Wheel diameter', '43.2');
  await page.getByRole('radiogroup', { name: 'Left wheel' }).getByText('C').click();
  await expect
    .poll(() => call('get_robot_profile'))
    .toMatchObject({ wheel_diameter_mm: 43.2, left_port: 'C', right_port: 'B' });

  await enter(page, 'Track width', '120.0');
  await call('set_robot_profile', { track_width_mm: 99 });
  await expect(page.getByRole('textbox', { name: 'Track width' })).toHaveValue('99');
  await call('set_robot_profile', { track_width_mm: 98 });
  await expect(page.getByRole('textbox', { name: 'Track width' })).toHaveValue('98');

  await pick(page, 'Toolset', /^nxt-core/);
  const move = call('move_motor_relative', LONG_MOVE);
  await expect.poll(() => call('motor_state', { port: 'A' })).toMatchObject({ activity: 'moving' });
  await toggle(page, 'Hosts are read-only');
  expect(await move).toMatchObject({ reason: 'stopped', note: 'The person made hosts read-only.' });
  await expect(call('run_motor', { port: 'A', power: 20 })).rejects.toThrow(/^READ_ONLY/);
  await expect(button(page, 'Hosts: test host')).toContainText('read-only');
  expect((await (await sandbox.stdio()).client.listTools()).tools).toHaveLength(TOOLSETS['nxt-core'].length);
});

test('the HTTP server says that its port is taken, asks for its token, comes back when killed, and goes when off', async ({
  sandbox,
}) => {
  const { app, page } = await openApp(sandbox, 'Settings');
  const squatter = createServer().listen(0, '127.0.0.1');
  await once(squatter, 'listening');
  const { port } = squatter.address() as AddressInfo;
  await enter(page, 'Port', String(port));
  await button(page, 'Create a token').click();
  await button(page, 'Copy the token').click();
  await toggle(page, 'HTTP server');
  await expect(page.getByText(`Port ${port} is taken`)).toBeVisible();
  squatter.close();
  const url = `http://127.0.0.1:${port}/mcp`;
  await expect(page.getByText(url)).toBeVisible();

  const headers = { Authorization: `Bearer ${await app.evaluate(({ clipboard }) => clipboard.readText())}` };
  const brickName = async () => (await (await sandbox.http(url, 'http host', headers)).call('nxt_info')).name;
  await expect(sandbox.http(url)).rejects.toThrow(/token/i);
  expect(await brickName()).toBe('Simulator');

  const parent = String(await app.evaluate(() => process.pid));
  const child = async () => Number((await runToEnd('pgrep', ['-P', parent, '-f', 'mcp-http'])).stdout);
  const killed = await child();
  expect(killed).toBeGreaterThan(0);
  process.kill(killed, 'SIGKILL');
  await expect.poll(() => brickName().catch(() => '')).toBe('Simulator');
  expect(await child()).not.toBe(killed);
  await toggle(page, 'HTTP server');
  await expect.poll(child).toBe(0);
});
