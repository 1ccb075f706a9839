import { join } from 'node:path';
import { app, BrowserWindow, nativeTheme } from 'electron';
import type { IpcEvent } from '#shared/ipc';
import { EVENT_CHANNEL } from '#shared/ipc-channels';
import { PRODUCT_NAME } from '#shared/product';
import { realClock, within } from '#main/platform/clock';
import type { WindowState } from './window-state';

export const ICON_FILE = join(__dirname, 'renderer', 'icon.png');
const RELOAD_AFTER_MS = 200;
const LONGEST_SAVE_MS = 700;
const LONGEST_FIRST_PAINT_MS = 3000;
const BACKGROUND = { light: '#f1f3f5', dark: '#1a1b1e' };

export function sendToPage(window: BrowserWindow, event: IpcEvent): void {
  if (!window.isDestroyed() && !window.webContents.isCrashed()) window.webContents.send(EVENT_CHANNEL, event);
}

/** Lets the page save a field that is still being typed in. With none, it answers at once. */
export async function saveTyped({ webContents }: BrowserWindow): Promise<void> {
  if (webContents.isCrashed() || webContents.isLoading()) return;
  await within(realClock, LONGEST_SAVE_MS, webContents.executeJavaScript('window.saveTyped()')).catch(console.error);
}

/**
 * Start no process before this. It would inherit the pipe to a graphics process that Chromium is just starting, and if
 * that one then fails, Chromium never notices and the window stays blank.
 */
export async function firstPaint(window: BrowserWindow): Promise<void> {
  const painted = new Promise<void>((resolve) => window.once('ready-to-show', resolve));
  await within(realClock, LONGEST_FIRST_PAINT_MS, painted).catch(console.error);
}

/** A sandboxed window that can show our own page and nothing else. */
export function createWindow({ isMaximized, ...bounds }: WindowState): BrowserWindow {
  const window = new BrowserWindow({
    title: PRODUCT_NAME,
    icon: ICON_FILE,
    ...bounds,
    show: false,
    minWidth: 960,
    minHeight: 560,
    autoHideMenuBar: true,
    backgroundColor: BACKGROUND[nativeTheme.shouldUseDarkColors ? 'dark' : 'light'],
    webPreferences: {
      preload: join(__dirname, 'preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      // Its dictionaries are a download.
      spellcheck: false,
    },
  });
  if (isMaximized) window.once('show', () => window.maximize());
  const { webContents } = window;
  webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
  webContents.on('will-navigate', (event) => event.url === webContents.getURL() || event.preventDefault());
  webContents.session.setPermissionRequestHandler((_contents, _permission, decide) => decide(false));
  // The page holds the STOP button, so it comes back by itself.
  webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason === 'clean-exit' || reason === 'launch-failed') return;
    // Reloading from inside this event crashes Electron.
    setTimeout(() => window.isDestroyed() || webContents.reload(), RELOAD_AFTER_MS);
  });

  const devServer = app.isPackaged ? undefined : process.env.ROBOT_DEV_SERVER;
  (devServer ? window.loadURL(devServer) : window.loadFile(join(__dirname, 'renderer', 'index.html'))).catch(
    console.error,
  );
  return window;
}
