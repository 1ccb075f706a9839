import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '../support/sandbox';
import { test } from './fixtures';
import { serverLaunch, writeLaunchers } from './packaging';

test('the launcher that hosts get finds its way in a macOS app, through a link, with Node as the app', async ({
  sandbox,
}) => {
  const contents = join(sandbox.folder, 'Robot NXT Control.app', 'Contents');
  mkdirSync(join(contents, 'MacOS'), { recursive: true });
  const execPath = join(contents, 'MacOS', 'Robot NXT Control');
  const distFolder = join(contents, 'Resources/app.asar/dist');
  symlinkSync(process.execPath, execPath);
  cpSync(join(ROOT, 'dist'), distFolder, { recursive: true });
  writeLaunchers('darwin', join(contents, 'Resources'));
  const link = join(sandbox.folder, 'link');
  const app = { execPath, distFolder, isElectron: true, env: {}, userHome: sandbox.folder };
  symlinkSync(serverLaunch({ ...app, platform: 'darwin' }).command, link);
  const { call } = await sandbox.stdio('host', { NXT_CONNECTION: 'sim' }, [link]);
  expect(await call('nxt_info')).toMatchObject({ simulated: true });
});
