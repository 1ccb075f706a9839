import { once } from 'node:events';
import { chmodSync, chownSync, copyFileSync, existsSync, mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { expect } from '@playwright/test';
import type { DoctorReport } from '#shared/setup/doctor';
import { HOST_IDS } from '#shared/setup/hosts';
import { powerOfA, pushAgainstBlock } from '../support/blocked-motor';
import { displayEnv } from '../support/desktop';
import { runToEnd, type Env, type Host, type Sandbox } from '../support/sandbox';
import { runOrFail } from '../support/commands';
import { DEB_FOLDER, installDeb, purgeDeb } from './deb';
import { hasUdevRule } from './packaging';
import { test } from './fixtures';

const NOBODY = 65534;
const DESKTOP_FILE = '/usr/share/applications/robot-nxt-control.desktop';
const UDEV_RULES = '/usr/lib/udev/rules.d/70-robot-nxt-control.rules';

/** Root could write anywhere, so this host is another user's. Its server gets no variable but `env`. */
function unprivilegedHost(sandbox: Sandbox, launcher: string, env: Env): Promise<Host> {
  const readOnly = join(sandbox.folder, 'read only');
  mkdirSync(readOnly, { mode: 0o555, recursive: true });
  chownSync(sandbox.folder, NOBODY, NOBODY);
  const variables = Object.entries(env).map(([name, value]) => `${name}=${value}`);
  const args = [`--reuid=${NOBODY}`, `--regid=${NOBODY}`, '--clear-groups', 'env', '-i', ...variables, launcher];
  return sandbox.connect('host', new StdioClientTransport({ command: 'setpriv', args, cwd: readOnly }));
}

/** A zombie has ended, and has no executable. */
const isRunning = (pid: number): boolean => existsSync(`/proc/${pid}/exe`);

test('the launcher needs no variable, and moves a motor from a read-only folder', async ({
  sandbox,
  installed,
  firmware,
}) => {
  const bare = await unprivilegedHost(sandbox, installed.stdio, {});
  expect((await bare.client.listTools()).tools[0]?.name).toBe('emergency_stop');

  const home = join(sandbox.folder, '.robot-nxt-control');
  sandbox.onClose(() => sandbox.cli(['hub', 'stop'], { ROBOT_HOME: home }));
  const env = { HOME: sandbox.folder, NXT_CONNECTION: firmware.connection };
  const { call } = await unprivilegedHost(sandbox, installed.stdio, env);
  expect(await call('move_motor_relative', { port: 'B', power: 50, degrees: 360 })).toMatchObject({ ok: true });
  expect(Math.abs((await firmware.motors()).B.degrees - 360)).toBeLessThan(10);
  expect(readdirSync(home)).toContain('run');
});

test('every host gets the launcher, and doctor sees them, the USB library and the brick', async ({
  sandbox,
  installed,
  firmware,
}) => {
  const run = async (args: string[], env: Env = {}) =>
    JSON.parse((await runToEnd(installed.cli, args, { env: { ...sandbox.env, HOME: sandbox.folder, ...env } })).stdout);
  const command = join(DEB_FOLDER, 'robot-nxt-control-mcp-stdio');
  for (const host of HOST_IDS)
    expect((await run(['hosts', 'add', host, '--json'])).verification).toMatchObject({ ok: true, command, args: [] });

  const report: DoctorReport = await run(['doctor', '--json'], { NXT_CONNECTION: firmware.connection });
  expect(report).toMatchObject({ ok: true, simulated: false, hosts: HOST_IDS.map(() => ({ state: 'registered' })) });
  expect(report.checks.at(-1)).toMatchObject({ id: 'brick', state: 'answers' });
  const absent: DoctorReport = await run(['doctor', '--json'], { NXT_CONNECTION: 'usb:000000000000' });
  expect(absent.ok).toBe(false);
  expect(absent.checks).toContainEqual(expect.objectContaining({ id: 'library', state: 'loaded' }));
});

test('the deb has its menu entry, udev rule and licences', async ({ installed }) => {
  await runOrFail('desktop-file-validate', [DESKTOP_FILE]);
  expect(readFileSync(DESKTOP_FILE, 'utf8')).toContain(`\nExec=${installed.app}\n`);
  expect(await hasUdevRule()).toBe(true);
  expect(readdirSync(DEB_FOLDER)).toEqual(expect.arrayContaining(['LICENSE.electron.txt', 'LICENSES.chromium.html']));
  const notices = readFileSync(join(DEB_FOLDER, 'resources', 'THIRD-PARTY-NOTICES.txt'), 'utf8');
  for (const name of ['@modelcontextprotocol/sdk', 'oled-font-5x7', 'react', '@mantine/core', 'usb', 'pyodide'])
    expect(notices).toMatch(new RegExp(`^${name} \\d`, 'm'));
  expect(notices).toContain('Mozilla Public License Version 2.0');
  expect(notices).toContain('PYTHON SOFTWARE FOUNDATION LICENSE');
  expect(notices).toContain('Open CASCADE Technology');
  const kernel = join(DEB_FOLDER, 'resources', 'app.asar.unpacked', 'node_modules', 'replicad-opencascadejs');
  const kernelFiles = readdirSync(kernel, { recursive: true, encoding: 'utf8' }).filter((name) =>
    /LICENSE|wasm/.test(name),
  );
  expect(kernelFiles.toSorted()).toEqual(['LICENSE', 'dist/replicad_single.wasm']);
  expect(notices).not.toMatch(/^vitest \d/m);
});

test('robot-nxt-control app says so when the window cannot open', async ({ sandbox, installed }) => {
  const open = (env: Env) => runToEnd(installed.cli, ['app'], { env: { ...sandbox.env, ...env } });
  expect(await open({})).toMatchObject({ code: 1, stderr: expect.stringContaining('There is no display') });
  expect(await open({ DISPLAY: ':4242' })).toMatchObject({ code: 1, stderr: expect.stringContaining(installed.app) });
});

test("an upgrade stops another user's motor and ends our processes, and no others", async ({
  sandbox,
  installed,
  firmware,
}) => {
  const namesake = join(sandbox.folder, 'robot-nxt-control-app');
  copyFileSync('/bin/sh', namesake);
  chmodSync(namesake, 0o755);
  const bystander = sandbox.spawn(namesake, ['-c', 'read line', installed.app]);
  const env = { ROBOT_HOME: sandbox.home, NXT_CONNECTION: firmware.connection };
  const host = await unprivilegedHost(sandbox, installed.stdio, env);
  await pushAgainstBlock(firmware, host);
  const hub = (await sandbox.hubStatus()).pid;

  await installDeb();
  expect(await powerOfA(firmware)).toBe(0);
  expect(isRunning(hub)).toBe(false);
  await expect(host.call('nxt_info')).rejects.toThrow(/Not connected/);
  expect(isRunning(bystander.pid ?? 0)).toBe(true);

  // STOP is not latched.
  const { call } = await unprivilegedHost(sandbox, installed.stdio, env);
  expect(await call('move_motor_relative', { port: 'B', power: 50, degrees: 90 })).toMatchObject({ ok: true });
});

test("a removal closes the app with its motors stopped, and keeps the user's data", async ({
  sandbox,
  installed,
  firmware,
}) => {
  const app = sandbox.spawn(installed.app, ['--no-sandbox'], displayEnv());
  const exit = once(app, 'exit');
  await expect.poll(() => sandbox.hubStatus()).toMatchObject({ kind: 'desktop' });
  // The checkout's server outlives the removal, so it is the app that has to stop the motor.
  const host = await sandbox.stdio('host', { NXT_CONNECTION: firmware.connection });
  await host.call('submit_behavior', { name: 'mine', source: 'def run(robot):\n    return 1\n' });
  await pushAgainstBlock(firmware, host);

  await purgeDeb();
  expect(await exit).toEqual([0, null]);
  expect(await powerOfA(firmware)).toBe(0);
  expect([DEB_FOLDER, DESKTOP_FILE, UDEV_RULES].filter(existsSync)).toEqual([]);
  expect(readdirSync('/usr/bin').filter((name) => name.startsWith('robot-nxt-control'))).toEqual([]);
  expect((await sandbox.cli(['behavior', 'list'])).stdout).toContain('mine');
});
