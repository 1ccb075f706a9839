import manifest from '../package.json';

export const PRODUCT_ID = 'robot-nxt-control';
export const PRODUCT_NAME = 'Robot NXT Control';
export const VERSION: string = manifest.version;
