import { join } from 'node:path';
import { expect } from '@playwright/test';
import type { HostVerification } from '#shared/setup/hosts';
import { test as base } from '../desktop/fixtures';
import { startFirmware, type FirmwareProcess } from '../support/firmware-process';
import { runToEnd, type Env, type Sandbox } from '../support/sandbox';
import { DEB_APP, installDeb, isDebInstalled } from './deb';

export interface Installed {
  /** The app's own executable, for `launchDesktop`. */
  app: string;
  stdio: string;
  cli: string;
}

export const test = base.extend<{ installed: Installed; firmware: FirmwareProcess }>({
  /** The deb, or else what TEST_INSTALLED_APP and TEST_INSTALLED_LAUNCHERS (a folder) name. */
  // oxlint-disable-next-line no-empty-pattern -- Playwright reads a fixture's needs from this pattern.
  async installed({}, provide) {
    const { TEST_INSTALLED_APP: app, TEST_INSTALLED_LAUNCHERS: launchers = '/usr/bin' } = process.env;
    if (!app && !isDebInstalled()) await installDeb();
    const launcher = (name: string): string => join(launchers, process.platform === 'win32' ? `${name}.exe` : name);
    await provide({
      app: app ?? DEB_APP,
      stdio: launcher('robot-nxt-control-mcp-stdio'),
      cli: launcher('robot-nxt-control'),
    });
  },
  firmware: async ({ sandbox }, provide) => provide(await startFirmware(sandbox)),
});

/** Registers in a file of the sandbox, and gives the handshake with what was written. */
export async function addHost(sandbox: Sandbox, cli: string, env: Env = {}): Promise<HostVerification> {
  const args = ['hosts', 'add', 'cursor', '--file', join(sandbox.folder, 'mcp.json'), '--json'];
  const { code, stdout, stderr } = await runToEnd(cli, args, { env: { ...sandbox.env, ...env } });
  expect(code, stdout + stderr).toBe(0);
  return JSON.parse(stdout).verification;
}
