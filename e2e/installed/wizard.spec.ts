import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { TOOLSETS } from '#shared/catalog';
import { button, card, pick } from '../desktop/fixtures';
import { replaceUsb } from '../support/app-usb';
import { displayEnv, launchDesktop, showPage } from '../support/desktop';
import { test } from './fixtures';

test('a first run walks the wizard, and the host that it registered then moves a motor', async ({
  sandbox,
  installed,
  firmware,
}) => {
  sandbox.env.HOME = sandbox.folder;
  mkdirSync(join(sandbox.folder, '.config', 'Claude'), { recursive: true });
  await firmware.control({ op: 'sensor', port: 1, type: 'touch' });
  await firmware.control({ op: 'load', port: 'C', stalled: true });
  const { app, page } = await launchDesktop(sandbox, installed.app);
  const result = page.getByRole('status', { name: 'Result' });
  const next = () => button(page, 'Next').click();

  await expect(result).toContainText('The USB library loads');
  const plug = await replaceUsb(app, firmware);
  await next();
  await expect(result).toContainText('The brick is not on USB');
  await plug({});
  await expect(result).toContainText('The brick is on USB, and opens');
  await next();
  await expect(page.getByRole('main')).toContainText(/The brick answers.*NameNXTBattery\d\.\d VFirmware1\.\d\d/);
  await next();

  await pick(page, 'Type of sensor 1', 'Touch');
  await expect(card(page, 'Sensor 1')).toContainText('Released');
  await firmware.control({ op: 'sensor', port: 1, type: 'touch', pressed: true });
  await expect(card(page, 'Sensor 1')).toContainText('Pressed');
  await button(page, 'Test A').click();
  await expect(card(page, 'Motor A')).toContainText('It turned 30° and back');
  await button(page, 'Test C').click();
  await expect(card(page, 'Motor C')).toContainText('It did not turn');
  await next();

  await button(card(page, 'Claude Desktop'), 'Register').click();
  await expect(page.getByRole('region', { name: 'The change' })).toContainText('robot-nxt-control-mcp-stdio');
  await button(page, 'Register and test').click();
  await expect(result).toContainText(`The server answers, with ${TOOLSETS.nxt.length} tools`);
  await button(page, 'Done').click();
  await expect(page.getByRole('navigation', { name: 'Steps' }).getByRole('img', { name: 'Done' })).toHaveCount(5);
  await button(page, 'Finish').click();

  const file = join(sandbox.folder, '.config', 'Claude', 'claude_desktop_config.json');
  const { command, args = [], env } = JSON.parse(readFileSync(file, 'utf8')).mcpServers['robot-nxt-control'];
  const { call } = await sandbox.stdio('my host', env, [command, ...args]);
  expect((await call('move_motor_relative', { port: 'B', power: 40, degrees: 205 })).ok).toBe(true);
  await expect(card(page, 'Motor B')).toContainText(/my host20\d°/);
  await showPage(page, 'Activity');
  await expect(page.getByRole('row', { name: /play_tone/ })).toContainText('ok');
});

test("a host's first real motion brings up the tray, and a simulated one does not", async ({
  sandbox,
  installed,
  firmware,
}) => {
  const move = { port: 'A', power: 40, degrees: 90, brake: false } as const;
  const simulated = await sandbox.stdio('host', { ...displayEnv(), NXT_CONNECTION: 'sim' }, [installed.stdio]);
  await simulated.call('move_motor_relative', { ...move, degrees: 1500 });
  expect(await sandbox.hubStatus()).toMatchObject({ kind: 'windowless', clients: ['host'] });

  const { call } = await sandbox.stdio('host', { NXT_CONNECTION: firmware.connection }, [installed.stdio]);
  expect((await call('move_motor_relative', move)).ok).toBe(true);
  await expect.poll(() => sandbox.hubStatus()).toMatchObject({ kind: 'desktop' });
  expect((await call('move_motor_relative', move)).ok).toBe(true);
});
