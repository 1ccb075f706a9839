// Packs the app into a folder under release/, with whichever Electron this machine has.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { build, DIR_TARGET, Platform } from 'electron-builder';
import { findElectron } from '#main/cli/electron-runtime';
import { root } from './aliases';

const electronDist = process.platform === 'linux' ? dirname(await findElectron(root)) : undefined;
await build({
  projectDir: root,
  publish: 'never',
  targets: Platform.current().createTarget(DIR_TARGET),
  config: electronDist && { electronDist, electronVersion: readFileSync(join(electronDist, 'version'), 'utf8').trim() },
});
