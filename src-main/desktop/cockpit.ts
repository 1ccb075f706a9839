import { join } from 'node:path';
import { app, globalShortcut, type BrowserWindow } from 'electron';
import { toErrorData } from '#shared/errors';
import { STOP_KEY, STOP_SHORTCUT } from '#shared/ipc';
import type { LiveFrame } from '#shared/live-state';
import { PRODUCT_NAME } from '#shared/product';
import type { Store } from '#main/platform/store';
import { HttpChild } from './http-child';
import { HubHost } from './hub-host';
import { serveWindow } from './ipc';
import { AppTray } from './tray';
import { firstPaint, saveTyped, sendToPage } from './window';
import { saveWindowState } from './window-state';

/** Ties the window, the tray, the STOP keys and the HTTP server to the hub. */
export class Cockpit {
  readonly #host: HubHost;
  readonly #http = new HttpChild(join(__dirname, 'mcp-http.cjs'));
  readonly #tray = new AppTray({ stop: () => void this.#stop(), show: () => this.show(), quit: () => app.quit() });
  readonly #hasShortcut = globalShortcut.register(STOP_SHORTCUT, () => void this.#stop());
  #hasHosts = false;
  #isClosing = false;

  constructor(
    private readonly window: BrowserWindow,
    private readonly store: Store,
  ) {
    this.#host = new HubHost(firstPaint(window), {
      frame: (frame) => this.#onFrame(frame),
      offline: (error) => sendToPage(window, { type: 'offline', error }),
      shutdown: () => app.quit(),
      crashed: (error) => {
        sendToPage(window, { type: 'offline', error });
        this.#tray.announce('The link to the robots was lost', error.message);
        // A window in sight connects to its brick, which stops the motors that nobody owns.
        this.show();
      },
    });
    serveWindow(window, this.#host);
    // Here and not only in the page, so that the key works while the page is frozen.
    window.webContents.on('before-input-event', (event, { type, key, isAutoRepeat }) => {
      if (type !== 'keyDown' || key !== STOP_KEY) return;
      event.preventDefault();
      if (!isAutoRepeat) void this.#stop();
    });
    window.on('close', (event) => {
      event.preventDefault();
      if (this.#hasHosts) this.hide();
      else app.quit();
    });
    // Windows ends the app at log-off without a before-quit.
    window.on('session-end', () => app.quit());
  }

  run(): Promise<void> {
    return this.#host.keepWatching();
  }

  show(): void {
    this.#host.want({ isHidden: false });
    if (this.window.isMinimized()) this.window.restore();
    this.window.show();
  }

  hide(): void {
    this.#host.want({ isHidden: true });
    this.window.hide();
    this.#tray.announce(
      `${PRODUCT_NAME} is in the tray`,
      `Connected hosts can still drive the robot. To stop it, use STOP in the tray${this.#hasShortcut ? `, or ${STOP_SHORTCUT}` : ''}.`,
    );
  }

  /** Stops the motors first. */
  async close(): Promise<void> {
    this.#isClosing = true;
    this.#http.follow(undefined);
    await saveTyped(this.window);
    await Promise.all([this.#host.close(), saveWindowState(this.store, this.window).catch(console.error)]);
    this.window.webContents.session.flushStorageData();
  }

  #onFrame(frame: LiveFrame): void {
    const { hosts, settings } = frame.state;
    this.#hasHosts = hosts.length > 0;
    this.#tray.update(frame.state);
    if (!this.#isClosing) this.#http.follow(settings);
    sendToPage(this.window, {
      type: 'live',
      frame,
      desktop: { http: this.#http.status, hasShortcut: this.#hasShortcut },
    });
  }

  /** A stop that was not confirmed brings up the window, which says why. */
  async #stop(): Promise<void> {
    try {
      const { problems } = await this.#host.client.request('stop', {});
      if (problems.length === 0) return;
    } catch (error) {
      sendToPage(this.window, { type: 'offline', error: toErrorData(error) });
    }
    this.show();
  }
}
