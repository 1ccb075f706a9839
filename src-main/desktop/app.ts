import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { app, Menu, type BrowserWindow } from 'electron';
import { formatError, messageOf, RobotError } from '#shared/errors';
import { EVENT_CHANNEL } from '#shared/ipc-channels';
import { homeFolder } from '#main/platform/home';
import { HubHost } from './hub-host';
import { serveWindow } from './ipc';
import { createWindow } from './window';

function quitAfterStoppingMotors(host: HubHost): void {
  app.on('before-quit', (event) => {
    event.preventDefault();
    void host.close().finally(() => app.exit());
  });
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => app.quit());
  // Electron's own answer is a dialog, which would freeze the hub with the motors running.
  process.on('uncaughtException', (error) => {
    console.error(error);
    void host.close().finally(() => app.exit(1));
  });
}

function bringToFront(window: BrowserWindow): void {
  if (window.isMinimized()) window.restore();
  window.focus();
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
  if (process.platform !== 'darwin') Menu.setApplicationMenu(null);
  await app.whenReady();

  const window = createWindow();
  const host = new HubHost(
    (event) => {
      if (!window.isDestroyed() && !window.webContents.isCrashed()) window.webContents.send(EVENT_CHANNEL, event);
    },
    () => app.quit(),
  );
  serveWindow(window, host.client);
  quitAfterStoppingMotors(host);
  app.on('second-instance', () => bringToFront(window));
  app.on('window-all-closed', () => app.quit());
  await host.keepWatching();
}

export function runDesktop(): void {
  start().catch((error: unknown) => {
    console.error(formatError(error));
    app.exit(1);
  });
}
