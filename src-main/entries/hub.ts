// The hub's process. The app starts it with a channel, and any other client that finds no hub starts it windowless.
import { dirname } from 'node:path';
import { TRAY_FLAG } from '#shared/product';
import { isInstalled, runApp } from '#main/cli/app';
import { HubServer } from '#main/hub/socket/server';
import { homeFolder } from '#main/platform/home';
import { raisePriority } from '#main/platform/priority';

let hasOpenedTray = false;

/** So that the person has a STOP. Without a display, motion goes on and the log says why there is none. */
function openTrayOnce(): void {
  const appFolder = dirname(__dirname);
  if (hasOpenedTray || !isInstalled(appFolder)) return;
  hasOpenedTray = true;
  runApp(appFolder, [TRAY_FLAG]).catch(console.error);
}

/** The channel closes when the app ends, however that happens. Each echo tells the app that its hub is serving. */
function followApp(server: HubServer): void {
  const echo = (): void => void process.send?.(true, () => {});
  process.on('message', echo).on('disconnect', () => void server.close());
  if (process.connected) echo();
  else void server.close();
}

async function main(): Promise<void> {
  raisePriority();
  const isForApp = process.send !== undefined;
  const server = await HubServer.start({
    home: homeFolder(),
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
  // Time for the last messages to leave.
  setTimeout(() => process.exit(), 100);
}

main().catch((error: unknown) => {
  console.error(error);
  process.exit(1);
});
