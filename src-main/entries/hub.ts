// The hub's process. The app starts it with a channel, and any other client that finds no hub starts it windowless.
import { Console } from 'node:console';
import { createWriteStream, fstatSync } from 'node:fs';
import { dirname } from 'node:path';
import { TRAY_FLAG } from '#shared/product';
import { isInstalled, runApp } from '#main/cli/app';
import { openLog } from '#main/client/spawn-hub';
import { LOADERS } from '#main/devices';
import { HubServer } from '#main/hub/socket/server';
import { homeFolder } from '#main/platform/home';
import { raisePriority } from '#main/platform/priority';

let hasOpenedTray = false;

/** Leaves time for the last messages to go out. */
const exitSoon = (): void => void setTimeout(() => process.exit(), 100);

/** So that the person has a STOP. Without a display, motion goes on and the log says why there is none. */
function openTrayOnce(): void {
  const appFolder = dirname(__dirname);
  if (hasOpenedTray || !isInstalled(appFolder)) return;
  hasOpenedTray = true;
  runApp(appFolder, [TRAY_FLAG]).catch(console.error);
}

function errorsGoToFile(): boolean {
  try {
    return fstatSync(2).isFile();
  } catch {
    return false;
  }
}

/** A hub that was started outside its host's job could not be handed its log. */
function keepOwnLog(): void {
  if (process.platform !== 'win32' || errorsGoToFile()) return;
  const fd = openLog(homeFolder());
  if (fd !== 'ignore') globalThis.console = new Console(createWriteStream('', { fd }));
}

/** The channel closes when the app ends, however that happens. Each echo tells the app that its hub is serving. */
function followApp(server: HubServer): void {
  const echo = (): void => void process.send?.(true, () => {});
  process.on('message', echo).on('disconnect', () => void server.close());
  if (process.connected) echo();
  else void server.close();
}

async function main(): Promise<void> {
  keepOwnLog();
  raisePriority();
  const isForApp = process.send !== undefined;
  const server = await HubServer.start({
    home: homeFolder(),
    devices: LOADERS,
    ...(isForApp ? { kind: 'desktop' } : { kind: 'windowless', onRealMotion: openTrayOnce }),
  });
  if (!server) return;
  if (isForApp) followApp(server);
  for (const signal of ['SIGINT', 'SIGTERM', 'SIGHUP'] as const) process.on(signal, () => void server.close());
  // After a fault in the hub itself nothing can be trusted, so it stops the motors and makes way for a fresh one.
  process.on('uncaughtException', (error) => {
    console.error(error);
    process.exitCode = 1;
    void server.close();
  });
  await server.closed;
  exitSoon();
}

main().catch((error: unknown) => {
  console.error(error);
  process.exitCode = 1;
  exitSoon();
});
