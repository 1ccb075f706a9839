// `npm start` on machines that lack one thing or another.
import { once } from 'node:events';
import { dirname } from 'node:path';
import { expect } from '@playwright/test';
import { displayEnv } from '../support/desktop';
import { firstMatch, ROOT, runToEnd, type Env, type Sandbox } from '../support/sandbox';
import { test } from './fixtures';

const RUNTIME = { ELECTRON_OVERRIDE_DIST_PATH: dirname(process.env.TEST_ELECTRON ?? '') };
const start = (sandbox: Sandbox, env: Env) =>
  sandbox.spawn(process.execPath, ['--import', 'tsx', 'scripts/start.ts'], env);

test('npm start opens the window and its hub, whatever leaked from an editor', async ({ sandbox }) => {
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
