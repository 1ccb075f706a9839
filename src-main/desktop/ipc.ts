import { ipcMain, type BrowserWindow } from 'electron';
import { invalidArgument, toErrorData } from '#shared/errors';
import { IPC_REQUESTS, type IpcMethod, type IpcReply } from '#shared/ipc';
import { REQUEST_CHANNEL } from '#shared/ipc-channels';
import type { HubClient } from '#main/hub/socket/client';

const isIpcMethod = (method: unknown): method is IpcMethod =>
  typeof method === 'string' && Object.hasOwn(IPC_REQUESTS, method);

/** Passes the window's requests to the hub, if they are in the IPC table and come from its own page. */
export function serveWindow(window: BrowserWindow, hub: HubClient): void {
  const { webContents } = window;
  // What a page started ends when it freezes or dies.
  let page = new AbortController();
  const abandonCalls = (): void => {
    page.abort();
    page = new AbortController();
  };
  webContents.on('unresponsive', abandonCalls);
  webContents.on('render-process-gone', abandonCalls);

  ipcMain.handle(REQUEST_CHANNEL, async (event, method: unknown, params: unknown): Promise<IpcReply<IpcMethod>> => {
    try {
      if (event.senderFrame !== webContents.mainFrame || !isIpcMethod(method))
        throw invalidArgument('The window may not ask for this.');
      const parsed = IPC_REQUESTS[method].safeParse(params);
      if (!parsed.success) throw invalidArgument(`The window sent a malformed ${method} request.`);
      return { result: await hub.request(method, parsed.data, method === 'call' ? { signal: page.signal } : {}) };
    } catch (error) {
      return { error: toErrorData(error) };
    }
  });
}
