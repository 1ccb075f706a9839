import { setTimeout } from 'node:timers/promises';
import { toErrorData } from '#shared/errors';
import type { IpcEvent } from '#shared/ipc';
import { HubClient } from '#main/hub/socket/client';
import { HubServer } from '#main/hub/socket/server';

const RETRY_MS = 1000;

/**
 * Hosts the hub in this process as soon as no other has it. The window is always a client over the socket, so its STOP
 * works in the same way while a windowless hub is still finishing its job.
 */
export class HubHost {
  readonly client: HubClient;
  #server: Promise<HubServer | undefined> = Promise.resolve(undefined);
  #isClosing = false;

  /** `onShutdown` is called if the hub is told to end, by `hub stop`. */
  constructor(
    private readonly onEvent: (event: IpcEvent) => void,
    onShutdown: () => void,
  ) {
    this.client = new HubClient({
      name: () => 'the window',
      role: 'person',
      replacesWindowless: true,
      onLive: (state) => onEvent({ type: 'live', state }),
      startHub: async (home) => {
        if (this.#isClosing) return;
        const server = await (this.#server = HubServer.start({ home, kind: 'desktop' }));
        await server?.closed;
        if (server) onShutdown();
      },
    });
  }

  async keepWatching(): Promise<void> {
    while (!this.#isClosing) {
      try {
        await this.client.request('watch', {});
        await this.client.disconnected;
      } catch (error) {
        this.onEvent({ type: 'offline', error: toErrorData(error) });
        await setTimeout(RETRY_MS);
      }
    }
  }

  /** Stops the motors first. */
  async close(): Promise<void> {
    this.#isClosing = true;
    await (await this.#server.catch(() => undefined))?.close();
    this.client.disconnect();
  }
}
