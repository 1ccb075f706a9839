// `npm start` on machines that lack one thing or another, and the packaged app.
import { once } from 'node:events';
import { dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { displayEnv, launchDesktop } from '../support/desktop';
import { firstMatch, ROOT, runToEnd, type Env, type Sandbox } from '../support/sandbox';
import { card, test } from './fixtures';

const RUNTIME = { ELECTRON_OVERRIDE_DIST_PATH: dirname(process.env.TEST_ELECTRON ?? '') };
const start = (sandbox: Sandbox, env: Env) =>
  sandbox.spawn(process.execPath, ['--import', 'tsx', 'scripts/start.ts'], env);

test('npm start opens the window with the hub in it, whatever leaked from an editor', async ({ sandbox }) => {
  const child = start(sandbox, { ...displayEnv(), ...RUNTIME, ELECTRON_RUN_AS_NODE: '1' });
  await expect
    .poll(() => sandbox.hubStatus(), { timeout: 60_000 })
    .toMatchObject({ kind: 'desktop', clients: ['the window'] });
  child.kill();
  expect(await once(child, 'exit')).toEqual([0, null]);
  expect((await sandbox.hubStatus()).running).toBe(false);
});

const WITHOUT = {
  'no display': [() => RUNTIME, /There is no display/],
  'a dead display': [() => ({ ...RUNTIME, DISPLAY: ':4242' }), /Electron ended as it started/],
  'no runtime': [() => ({ ...displayEnv(), ELECTRON_OVERRIDE_DIST_PATH: ROOT }), /there is no .*electron/],
} as const;

for (const [lack, [env, reason]] of Object.entries(WITHOUT)) {
  test(`with ${lack}, npm start says why and serves the simulator, and the command that it prints works`, async ({
    sandbox,
  }) => {
    const child = start(sandbox, env());
    let printed = '';
    child.stdout.on('data', (chunk) => (printed += chunk));
    await firstMatch(child.stderr, /^MCP over HTTP at/);
    expect(printed).toMatch(reason);
    const [command = '', ...args] = /npx .*/.exec(printed)?.[0].split(' ') ?? [];
    expect(
      (await runToEnd(command, args, { cwd: ROOT, env: { ...sandbox.env, HOME: sandbox.folder } })).stdout,
    ).toContain('Simulator (simulated)');
  });
}

test('the folder that electron-builder packs runs, with both native modules and Python', async ({ sandbox }) => {
  const packing = await runToEnd(process.execPath, ['--import', 'tsx', 'scripts/package-dir.ts'], {
    cwd: ROOT,
    env: { ...process.env, ...RUNTIME },
  });
  expect(packing.code, packing.stdout + packing.stderr).toBe(0);
  const { page } = await launchDesktop(sandbox, join(ROOT, 'release', 'linux-unpacked', 'robot-nxt-control'));
  await expect(card(page, 'Sensor 4')).toContainText('132 cm');
  expect((await (await sandbox.stdio()).call('rehearse_behavior', { name: 'square' })).ok).toBe(true);
  for (const connection of ['usb:000000000000', `serial:${join(sandbox.folder, 'none')}`]) {
    expect((await sandbox.cli(['state'], { NXT_CONNECTION: connection })).stderr).toMatch(/^BRICK_NOT_FOUND/);
  }
});
