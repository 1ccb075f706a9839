import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, Menu } from 'electron';
import { formatError, messageOf, RobotError } from '#shared/errors';
import { TRAY_FLAG } from '#shared/product';
import { homeFolder } from '#main/platform/home';
import { raisePriority } from '#main/platform/priority';
import { diskStore } from '#main/platform/store';
import { installAppImageShim } from '#main/setup/appimage-shim';
import { Cockpit } from './cockpit';
import { createWindow } from './window';
import { loadWindowState } from './window-state';

function quitAfterStoppingMotors(cockpit: Cockpit): void {
  app.on('before-quit', (event) => {
    event.preventDefault();
    void cockpit.close().finally(() => app.exit());
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.quit());
  // Electron's own answer is a dialog, which would leave the motors running with no STOP in reach.
  process.on('uncaughtException', (error) => {
    console.error(error);
    void cockpit.close().finally(() => app.exit(1));
  });
}

async function start(): Promise<void> {
  // One app per home, as there is one hub per home.
  const profile = join(homeFolder(), 'window');
  try {
    mkdirSync(profile, { recursive: true, mode: 0o700 });
  } catch (error) {
    throw new RobotError(
      'STORAGE_ERROR',
      `Cannot use ${profile} (${messageOf(error)}). Set ROBOT_HOME to a folder that you can write.`,
    );
  }
  app.setPath('userData', profile);
  if (!app.requestSingleInstanceLock()) return app.exit();
  // STOP passes through this process, so a script that spins in the hub must not outrank it.
  raisePriority();
  if (process.platform !== 'darwin') Menu.setApplicationMenu(null);
  await app.whenReady();

  const store = diskStore(homeFolder());
  const cockpit = new Cockpit(createWindow(await loadWindowState(store)), store);
  quitAfterStoppingMotors(cockpit);
  app.on('second-instance', (_event, argv) => argv.includes(TRAY_FLAG) || cockpit.show());
  app.on('activate', () => cockpit.show());
  if (process.argv.includes(TRAY_FLAG)) cockpit.hide();
  else cockpit.show();
  // Without the shim, the wizard's handshake fails and says so.
  installAppImageShim().catch(console.error);
  await cockpit.run();
}

export function runDesktop(): void {
  start().catch((error: unknown) => {
    console.error(formatError(error));
    app.exit(1);
  });
}
