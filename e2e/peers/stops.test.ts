// Stops when the hub's process or its home is in trouble.
import { chmodSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { makeSpareFolder } from '#main/platform/spare-folder';
import { createSandbox } from '../support/vitest-sandbox';

test('with a home that cannot be written, STOP starts a hub, outlasts it, and reads work', async () => {
  const sandbox = createSandbox();
  mkdirSync(sandbox.home);
  // Permissions do not bind root, but a file in the place of a folder does.
  writeFileSync(join(sandbox.home, 'run'), '');
  chmodSync(sandbox.home, 0o555);
  onTestFinished(async () => {
    await sandbox.cli(['hub', 'stop']);
    chmodSync(sandbox.home, 0o755);
    rmSync(makeSpareFolder(sandbox.home), { recursive: true });
  });
  expect(await sandbox.cli(['stop'])).toMatchObject({ code: 0, stdout: expect.stringMatching(/^Stopped: Simulator/) });
  await sandbox.cli(['hub', 'stop']);
  expect((await sandbox.cli(['state'])).stdout).toMatch(/Motors:.*STOP is latched/s);
});
