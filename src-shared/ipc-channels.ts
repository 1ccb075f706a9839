// Apart from ipc.ts, so that the preload script carries no schemas.
export const REQUEST_CHANNEL = 'robot:request';
export const EVENT_CHANNEL = 'robot:event';
