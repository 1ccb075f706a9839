import { cpSync, mkdirSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from '@playwright/test';
import { ROOT } from '../support/sandbox';
import { test } from './fixtures';
import { writeLaunchers } from './packaging';

test("a launcher finds its way in a macOS app's folders, through a link, with Node as the app", async ({ sandbox }) => {
  const contents = join(sandbox.folder, 'Robot NXT Control.app', 'Contents');
  mkdirSync(join(contents, 'MacOS'), { recursive: true });
  symlinkSync(process.execPath, join(contents, 'MacOS', 'Robot NXT Control'));
  cpSync(join(ROOT, 'dist'), join(contents, 'Resources/app.asar/dist'), { recursive: true });
  writeLaunchers('darwin', join(contents, 'Resources'));
  const link = join(sandbox.folder, 'link');
  symlinkSync(join(contents, 'Resources/bin/robot-nxt-control-mcp-stdio'), link);
  const { call } = await sandbox.stdio('host', { NXT_CONNECTION: 'sim' }, [link]);
  expect(await call('nxt_info')).toMatchObject({ simulated: true });
});
