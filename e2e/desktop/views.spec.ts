// The views in a conversation, in Chromium, under the extension's own host bridge.
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import axe from 'axe-core';
import { startFirmware } from '../support/firmware-process';
import { seriousViolationsIn } from './audit';
import { LONG_MOVE, test } from './fixtures';
import { startViewHost, type ViewHost } from './view-host';

/** In both themes, wide and narrow. The pictures go with the test's results. */
async function audit({ page, view, tell, seen }: ViewHost, what: string) {
  const root = view.locator('html');
  const frame = page.frames().at(-1) ?? page;
  await frame.evaluate(axe.source);
  for (const [theme, width] of [
    ['dark', 340],
    ['light', 340],
    ['dark', 760],
    ['light', 760],
  ] as const) {
    await page.setViewportSize({ width, height: 900 });
    await tell('setHostContext', { theme });
    await expect(root).toHaveAttribute('data-mantine-color-scheme', theme);
    await page.waitForTimeout(250);
    expect(await root.evaluate((html) => html.scrollWidth - html.clientWidth), what).toBe(0);
    if (width === 760) expect(await seriousViolationsIn(frame), `${what}, ${theme}`).toEqual([]);
    await page.locator('iframe').screenshot({ path: test.info().outputPath(`${what}-${theme}-${width}.png`) });
  }
  expect(seen.faults).toEqual([]);
}

const cardOf = ({ view }: ViewHost, name: string) => view.getByRole('group', { name, exact: true });
const pressStop = ({ view }: ViewHost) => view.getByRole('button', { name: 'STOP' }).click();

test('the live view follows a script, and its STOP latches and cannot be undone from the host', async ({ sandbox }) => {
  const host = await startViewHost(sandbox);
  const { view, call, tools } = host;
  const source = 'def run(robot):\n    robot.drive_distance(25)\n    robot.run_motor("A", 30)\n    robot.sleep(100)';
  await call('submit_behavior', { name: 'errand', source });
  await call('show_robot');
  const { ended } = await host.open('run_behavior', { name: 'errand' });
  await expect(view.getByTestId('work')).toContainText('Running errand, line 4');
  await expect(view.getByText('Simulated', { exact: true })).toBeVisible();
  await expect(view.getByText('25, 0 cm, heading 0°, in default')).toBeVisible();
  expect((await view.getByTestId('trail').getAttribute('points'))?.split(' ').length).toBeGreaterThan(20);
  await expect(cardOf(host, 'Motor A')).toContainText('running');
  await expect(cardOf(host, 'Sensor 4')).toContainText('107 cm');
  await audit(host, 'live');

  await pressStop(host);
  await expect(view.getByText('Stopped.')).toBeVisible();
  await expect(view.getByText('STOP is latched.')).toBeVisible();
  expect(await ended).toMatchObject({ structuredContent: { state: 'stopped' } });
  expect(JSON.stringify(await call('run_motor', { port: 'A', power: 30 }))).toContain('STOP_LATCHED');
  await audit(host, 'stopped');
  const ofView = tools.filter(({ _meta }) => Object(_meta?.ui).visibility).map(({ name }) => name);
  expect(ofView).toEqual(['view_state', 'view_stop', 'view_content']);
  for (const name of ['jog', 'release']) expect(JSON.stringify(await call(name))).toContain('UNKNOWN_TOOL');

  await sandbox.cli(['release', '--i-am-present']);
  await expect(view.getByRole('alert')).toHaveCount(0);
  await sandbox.cli(['hub', 'stop']);
  const folder = join(sandbox.home, 'activity');
  const activity = readdirSync(folder).map((name) => readFileSync(join(folder, name), 'utf8'));
  expect(activity.join()).toMatch(/chat host.*STOP/);
  expect(activity.join()).not.toContain('view_state');
});

test("it stops the real firmware's motor, owns up to old data and a held stop, and rests when hidden", async ({
  sandbox,
}) => {
  const firmware = await startFirmware(sandbox);
  const host = await startViewHost(sandbox, { NXT_CONNECTION: firmware.connection });
  const { page, view, call, seen, tell } = host;
  await (
    await host.open('show_robot')
  ).ended;
  await call('drive_distance', { distance_cm: 10 });
  await expect(view.getByText('10, 0 cm, heading 0°, by its wheels.')).toBeVisible();
  await expect(view.getByText('Simulated', { exact: true })).toBeHidden();
  const moving = call('move_motor_relative', LONG_MOVE);
  await expect(view.getByTestId('work')).toHaveText('Driven by chat host');

  let letPass = () => {};
  seen.gate = new Promise((resolve) => (letPass = resolve));
  await expect(view.getByText(/out of date by \d s/)).toBeVisible();
  await pressStop(host);
  await expect(view.getByText('The stop is not confirmed yet.')).toBeVisible();
  await audit(host, 'held');
  letPass();
  await expect(view.getByText('Stopped.')).toBeVisible();
  expect(await moving).toMatchObject({ structuredContent: { ok: false, reason: 'stopped' } });
  await expect.poll(async () => (await firmware.motors()).A.pwm).toBe(0);
  await expect(view.getByText(/out of date/)).toBeHidden();

  const callsWithin = async (ms: number) => {
    await page.waitForTimeout(500);
    const before = seen.calls.length;
    await page.waitForTimeout(ms);
    return seen.calls.length - before;
  };
  await page.evaluate("document.body.style.marginTop = '2000px'");
  expect(await callsWithin(1000)).toBe(0);
  await page.evaluate("document.body.style.marginTop = '0'");
  await expect.poll(() => callsWithin(500)).toBeGreaterThan(0);

  await sandbox.cli(['hub', 'stop']);
  await expect(view.getByTestId('work')).toHaveText('Not connected');
  expect(await sandbox.hubStatus()).toMatchObject({ running: false });
  await view.getByRole('button', { name: 'Connect the robot' }).click();
  await expect(cardOf(host, 'Motor B')).toBeVisible();
  await tell('teardownResource', {});
  expect(await callsWithin(1000)).toBe(0);
});

test("the EV3's dry run is shown too", async ({ sandbox }) => {
  const host = await startViewHost(sandbox, { ROBOT_TOOLSETS: 'ev3' });
  await (
    await host.open('show_robot')
  ).ended;
  await host.call('ev3_drive_distance', { distance_cm: 10 });
  await expect(host.view.getByRole('heading')).toHaveText('EV3 · Dry run');
  await expect(host.view.getByText('10, 0 cm, heading 0°, in wall')).toBeVisible();
  await audit(host, 'ev3');

  await host.page.addStyleTag({ content: 'iframe { max-height: 200px }' });
  await cardOf(host, 'Sensor 4').scrollIntoViewIfNeeded();
  await expect(host.view.getByRole('button', { name: 'STOP' })).toBeInViewport({ ratio: 1 });

  const refusal = Promise.reject(new Error('The person said no'));
  refusal.catch(() => {});
  host.seen.gate = refusal;
  await expect(host.view.getByRole('button', { name: 'Try again' })).toBeVisible();
  await pressStop(host);
  await expect(host.view.getByText(/The stop is not confirmed\..*said no/)).toBeVisible();
  host.seen.gate = Promise.resolve();
  await host.view.getByRole('button', { name: 'Try again' }).click();
  await expect(host.view.getByText(/out of date/)).toBeHidden();
});

test('a rehearsal is a replay with its plots, and a log a chart, or a picture once the server has forgotten it', async ({
  sandbox,
}) => {
  const host = await startViewHost(sandbox);
  const { page, view } = host;
  const source = [
    'def run(robot):',
    '    robot.drive_distance(30)',
    '    for step in range(5):',
    '        robot.turn_in_place(18)',
    '        robot.plot("<b>gap</b>", step * step)',
  ].join('\n');
  const rehearsal = await (await host.open('rehearse_behavior', { source, world: 'open', runs: 3 })).ended;
  expect(JSON.stringify({ ...rehearsal, content: [] }).length).toBeLessThan(2000);
  await expect(view.getByText('Of 3 runs, 3 completed, and 0 collided.')).toBeVisible();
  await expect(view.getByTestId('track')).toHaveCount(3);
  await view.getByRole('slider').focus();
  for (const key of ['Home', 'ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await expect(view.getByTestId('line')).toHaveText('2: robot.drive_distance(30)');
  await expect(view.getByRole('application', { name: 'Chart' })).toContainText('<b>gap</b>sim 16');
  await audit(host, 'replay');

  const channels = ['motor:A', 'speed:A', 'battery_mv'];
  const { job_id } = Object((await host.call('log_start', { channels, interval_ms: 20 })).structuredContent);
  await host.call('move_motor_relative', { port: 'A', power: 60, degrees: 360 });
  await page.waitForTimeout(200);
  await host.call('log_stop', { job_id });
  const chart = await (await host.open('log_chart', { job_id })).ended;
  await expect(view.getByRole('application', { name: 'Chart' })).toContainText(/sim (359|360|361)°/);
  await audit(host, 'chart');

  await host.open('log_chart', { job_id: 'none' });
  await expect(view.getByText(/^JOB_NOT_FOUND/)).toBeVisible();
  await host.tell('sendToolResult', JSON.parse(JSON.stringify(chart).replace(/as view \w+/, 'as view forgotten')));
  await expect(view.getByText('This is only a picture.')).toBeVisible();
  await expect(view.getByRole('img', { name: 'The picture of the result' })).toBeVisible();

  // As Claude Code and Cowork pass a picture on.
  const content = chart.content.map((part) =>
    part.type === 'image'
      ? { type: 'image', source: { type: 'base64', media_type: part.mimeType, data: part.data } }
      : part,
  );
  await host.open('log_chart', { job_id: 'none' });
  await expect(view.getByText(/^JOB_NOT_FOUND/)).toBeVisible();
  await host.tell('sendToolResult', { content });
  await expect(view.getByRole('application', { name: 'Chart' })).toBeVisible();
});

test('a NetworkTables recording is a chart, whose steps hold until they change', async ({ sandbox }) => {
  const steps = (rpm: number) =>
    [
      [0, '/rpm', 0],
      [0, '/ready', false],
      [1, '/rpm', rpm],
      [4, '/ready', true],
      [5, '/rpm', rpm],
    ]
      .map(([time, topic, value]) => `${JSON.stringify({ time, topic, value })}\n`)
      .join('');
  writeFileSync(join(sandbox.folder, 'old.ndjson'), steps(3000));
  writeFileSync(join(sandbox.folder, 'new.ndjson'), steps(4000));
  const host = await startViewHost(sandbox, { ROBOT_TOOLSETS: 'networktables', NT_RECORDINGS_DIR: sandbox.folder });
  expect(host.tools.map(({ name }) => name).filter((name) => !name.startsWith('nt_'))).toEqual(['view_content']);
  await host.open('nt_chart', { recording_id: 'new.ndjson', wildcard: '*' });
  const chart = host.view.getByRole('application', { name: 'Chart' });
  await expect(chart).toContainText(/ready\s*true.*rpm\s*4000|rpm\s*4000.*ready\s*true/);
  await chart.hover({ position: { x: 140, y: 40 } });
  await expect(chart).toContainText(/rpm\s*0/);
  await audit(host, 'recording');
  await host.open('nt_compare', { recording_id: 'new.ndjson', baseline_id: 'old.ndjson', topic: '/rpm' });
  await host.page.mouse.move(0, 0);
  await expect(chart).toContainText(/4000\s*compared\s*3000/);
  await audit(host, 'compared');
  await host.open('nt_chart', { recording_id: 'none.ndjson', wildcard: '*' });
  await expect(host.view.getByRole('alert')).toContainText('none.ndjson');
});

test('a part can be turned, by pointer and by key', async ({ sandbox }) => {
  const env = { ROBOT_TOOLSETS: 'siemens-nx', NX_MCP_BACKEND: 'builtin', NX_MCP_WORKSPACE: sandbox.folder };
  const host = await startViewHost(sandbox, env);
  const { page, view, call } = host;
  await call('nx_create_part', { path: 'plate.prt' });
  const sketch_id = Object((await call('nx_create_sketch', { plane: 'XY' })).structuredContent).object.id;
  await call('nx_sketch_rectangle', { sketch_id, corner1: { x: 0, y: 0 }, corner2: { x: 60, y: 20 } });
  await call('nx_sketch_circle', { sketch_id, center: { x: 12, y: 10 }, radius: 5 });
  await call('nx_finish_sketch', { sketch_id });
  await call('nx_extrude', { sketch_id, distance: 4 });
  await host.open('nx_preview', { orientation: 'top' });
  const part = view.getByRole('application', { name: 'The part' });
  const covered = () =>
    part.locator('canvas').evaluate((canvas: HTMLCanvasElement) => {
      const pixels = canvas.getContext('2d')?.getImageData(0, 0, canvas.width || 1, canvas.height).data ?? [];
      return [...pixels].filter((level, index) => index % 4 === 3 && level > 0).length;
    });
  await expect.poll(covered).toBeGreaterThan(10_000);
  const fromAbove = await covered();
  await part.focus();
  for (let step = 0; step < 6; step++) await page.keyboard.press('ArrowUp');
  // Seen from the front, 60 by 4 mm is left of 60 by 20 mm less a hole.
  await expect.poll(async () => (await covered()) / fromAbove).toBeCloseTo(0.24, 1);
  await page.mouse.move(300, 150);
  await page.mouse.down();
  await page.mouse.move(240, 220, { steps: 3 });
  await page.mouse.up();
  await expect.poll(async () => (await covered()) / fromAbove).toBeGreaterThan(0.5);
  await audit(host, 'part');
});
