import { renameSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, type ElectronApplication } from '@playwright/test';
import type { FirmwareProcess } from './firmware-process';
import { built, runToEnd } from './sandbox';

/** `failure` is the usb package's own text for a device that does not open. */
export type Plug = (device: { failure?: string; ids?: [number, number] } | undefined) => Promise<void>;

const PRELOAD = fileURLToPath(new URL('./app-usb-preload.cjs', import.meta.url));

/** Gives the running app a new hub, whose usb package lists a device that leads to the firmware. */
export async function replaceUsb(app: ElectronApplication, { port }: FirmwareProcess): Promise<Plug> {
  const home = await app.evaluate(() => process.env.ROBOT_HOME ?? '');
  const file = join(home, 'plugged.json');
  const plug: Plug = async (device) => {
    writeFileSync(`${file}.new`, JSON.stringify({ port, device }));
    renameSync(`${file}.new`, file);
  };
  await plug(undefined);
  await app.evaluate((_, variables) => void Object.assign(process.env, variables), {
    NODE_OPTIONS: `--require ${JSON.stringify(PRELOAD)}`,
    TEST_PLUGGED_FILE: file,
  });
  const hubPid = async (): Promise<number | null> => {
    const status = [built('cli'), 'hub', 'status', '--json'];
    return JSON.parse((await runToEnd(process.execPath, status, { env: { ROBOT_HOME: home } })).stdout).pid;
  };
  const old = await hubPid();
  if (!old) throw new Error('The app has no hub yet');
  process.kill(old, 'SIGKILL');
  await expect.poll(async () => (await hubPid()) ?? old, { timeout: 20_000 }).not.toBe(old);
  return plug;
}
