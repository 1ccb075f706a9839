import manifest from '../package.json';

export const PRODUCT_ID = 'robot-nxt-control';
export const PRODUCT_NAME = 'Robot NXT Control';
/** The person's name in the activity log, and as a motor's owner. */
export const WINDOW_NAME = 'the window';
export const VERSION: string = manifest.version;
/** Lies beside the app that is installed on Windows. */
export const HUB_STARTER = `${PRODUCT_ID}-hub.exe`;
/** Starts the app in the tray, with its window closed. */
export const TRAY_FLAG = '--tray';
