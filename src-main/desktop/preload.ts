import { contextBridge, ipcRenderer } from 'electron';
import type { Bridge, IpcEvent } from '#shared/ipc';
import { EVENT_CHANNEL, REQUEST_CHANNEL } from '#shared/ipc-channels';

const bridge: Bridge = {
  request: (method, params) => ipcRenderer.invoke(REQUEST_CHANNEL, method, params),
  subscribe: (listener) => void ipcRenderer.on(EVENT_CHANNEL, (_, event: IpcEvent) => listener(event)),
};

contextBridge.exposeInMainWorld('robot', bridge);
