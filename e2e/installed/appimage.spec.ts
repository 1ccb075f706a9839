// The AppImage's runtime is a download, so a script stands in for it, around electron-builder's own AppRun.
import { existsSync, readdirSync, renameSync, writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { expect } from '@playwright/test';
import { generateAppRunScript } from 'app-builder-lib/out/targets/appimage/appImageUtil.js';
import { build } from 'esbuild';
import { displayEnv } from '../support/desktop';
import { ROOT, runToEnd, type Env, type Sandbox } from '../support/sandbox';
import { runOrFail } from '../support/commands';
import { addHost, test } from './fixtures';

const mountsOf = ({ folder }: Sandbox) => readdirSync(folder).filter((name) => name.startsWith('mount.'));

/** Like the runtime, it shows the files in a new folder for as long as its own process lives. */
async function createImage({ folder }: Sandbox, app: string): Promise<string> {
  const contents = join(folder, 'contents');
  await runOrFail('cp', ['-a', dirname(app), contents]);
  const names = { ExecutableName: basename(app), ProductName: 'App', ProductFilename: 'App', ResourceName: 'app' };
  const appRun = generateAppRunScript({ ...names, DesktopFileName: 'app.desktop' });
  writeFileSync(join(contents, 'AppRun'), appRun, { mode: 0o755 });
  // As on Ubuntu 24.04, where AppRun then adds --no-sandbox.
  writeFileSync(join(contents, 'unshare'), '#!/bin/sh\nexit 1\n', { mode: 0o755 });
  const image = join(folder, "the class's robot.AppImage");
  const runtime = `#!/bin/sh
mount=$(mktemp -d '${folder}/mount.XXXXXX')
cp -al '${contents}/.' "$mount"
(tail --pid=$$ -s 0.1 -f /dev/null; rm -rf "$mount") </dev/null >/dev/null 2>&1 &
APPIMAGE=$0 APPDIR=$mount exec "$mount/AppRun" "$@"
`;
  writeFileSync(image, runtime, { mode: 0o755 });
  return image;
}

/** Calls it as the app does at its start, from the given executable. */
async function installShims(sandbox: Sandbox, executable: string, env: Env = {}): Promise<void> {
  const script = join(sandbox.folder, 'install-shims.cjs');
  await build({
    stdin: { contents: "require('./src-main/setup/appimage-shim').installAppImageShim()", resolveDir: ROOT },
    bundle: true,
    platform: 'node',
    outfile: script,
  });
  await runOrFail(executable, [script, '--no-sandbox'], { ...sandbox.env, ...env, ELECTRON_RUN_AS_NODE: '1' });
}

test('the shims serve hosts, and the hub outlives the mount of the host that started it', async ({
  sandbox,
  installed,
}) => {
  const image = await createImage(sandbox, installed.app);
  await installShims(sandbox, image);
  const shim = join(sandbox.home, 'bin', 'robot-nxt-control-mcp-stdio');
  const first = await sandbox.stdio('first', { NXT_CONNECTION: 'sim' }, [shim, '--toolsets', 'nxt-core']);
  expect(await first.call('run_motors', { ports: ['B'], powers: [30] })).toMatchObject({ ok: true });
  expect((await first.client.listTools()).tools.map(({ name }) => name)).not.toContain('run_motor');
  const hub = (await sandbox.hubStatus()).pid;
  await first.client.close();
  await expect.poll(() => mountsOf(sandbox)).toHaveLength(1);

  // Only now does the hub read Python from its files.
  const second = await sandbox.stdio('second', { NXT_CONNECTION: 'sim' }, [shim]);
  expect(await second.call('rehearse_behavior', { name: 'square' })).toMatchObject({ ok: true });
  expect((await sandbox.hubStatus()).pid).toBe(hub);

  const cli = join(sandbox.home, 'bin', 'robot-nxt-control');
  expect((await runToEnd(cli, ['app'], { env: { ...sandbox.env, ...displayEnv() } })).code).toBe(0);
  await expect.poll(() => sandbox.hubStatus()).toMatchObject({ kind: 'desktop' });

  // No app has opened with this home, so it has no shims yet.
  const otherHome = join(sandbox.folder, 'other home');
  expect(await addHost(sandbox, cli, { ROBOT_HOME: otherHome })).toMatchObject({
    ok: true,
    command: join(otherHome, 'bin', basename(shim)),
  });

  renameSync(image, `${image}.moved`);
  expect(await runToEnd(shim, [])).toMatchObject({ code: 127, stderr: expect.stringMatching(/Open its AppImage/) });
});

test('the variables of a host that is itself an AppImage change nothing', async ({ sandbox, installed }) => {
  const leaked = { APPIMAGE: '/bin/false', APPDIR: sandbox.folder };
  await installShims(sandbox, installed.app, leaked);
  expect(existsSync(join(sandbox.home, 'bin'))).toBe(false);
  const { call } = await sandbox.stdio('host', { ...leaked, NXT_CONNECTION: 'sim' }, [installed.stdio]);
  expect(await call('nxt_info')).toMatchObject({ simulated: true });
});
