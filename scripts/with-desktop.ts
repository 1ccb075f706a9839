// Runs a command with TEST_ELECTRON set to an Electron executable, and on a virtual display if there is no real one.
import { spawnSync } from 'node:child_process';
import { root } from './aliases';
import { findElectronOrFallback } from './find-electron';

const hasDisplay = process.platform !== 'linux' || process.env.DISPLAY || process.env.WAYLAND_DISPLAY;
const [command = '', ...args] = [
  ...(hasDisplay ? [] : ['xvfb-run', '-a', '-s', '-screen 0 1400x900x24']),
  ...process.argv.slice(2),
];
const env = { ...process.env, TEST_ELECTRON: await findElectronOrFallback(root) };
const { status, error } = spawnSync(command, args, { stdio: 'inherit', env, shell: process.platform === 'win32' });
if (error) console.error(`Cannot run ${command}: ${error.message}`);
process.exitCode = status ?? 1;
