import { Menu, nativeImage, Notification, Tray, type NativeImage } from 'electron';
import { STOP_SHORTCUT } from '#shared/ipc';
import type { LiveState } from '#shared/live-state';
import { PRODUCT_NAME } from '#shared/product';
import { ICON_FILE } from './window';

export interface TrayActions {
  stop: () => void;
  show: () => void;
  quit: () => void;
}

function trayIcon(): NativeImage {
  const source = nativeImage.createFromPath(ICON_FILE);
  const icon = nativeImage.createEmpty();
  const points = process.platform === 'linux' ? 32 : 16;
  for (const scaleFactor of [1, 2])
    icon.addRepresentation({ scaleFactor, buffer: source.resize({ width: points * scaleFactor }).toPNG() });
  return icon;
}

/** The person's STOP while the window is out of sight. */
export class AppTray {
  readonly #tray = new Tray(trayIcon());
  #status = '';

  constructor(private readonly actions: TrayActions) {
    this.#tray.on('click', actions.show);
    this.update({ latched: false, hosts: [] });
  }

  update({ latched, hosts }: Pick<LiveState, 'latched' | 'hosts'>): void {
    const connected = hosts.length === 1 ? '1 host connected' : `${hosts.length || 'No'} hosts connected`;
    const status = latched ? 'Stopped. Release it in the window' : connected;
    if (status === this.#status) return;
    this.#status = status;
    const { stop, show, quit } = this.actions;
    this.#tray.setToolTip(`${PRODUCT_NAME}: ${status}`);
    this.#tray.setContextMenu(
      Menu.buildFromTemplate([
        { label: 'STOP', accelerator: STOP_SHORTCUT, registerAccelerator: false, click: stop },
        { type: 'separator' },
        { label: status, enabled: false },
        { label: 'Show the window', click: show },
        { label: 'Stop the motors and quit', click: quit },
      ]),
    );
  }

  announce(title: string, body: string): void {
    // Windows shows a notification only for an installed app, and a balloon for any.
    if (process.platform === 'win32') this.#tray.displayBalloon({ title, content: body });
    else new Notification({ title, body, icon: ICON_FILE }).on('click', this.actions.show).show();
  }
}
