import { setTimeout } from 'node:timers/promises';
import { toErrorData, type ErrorData } from '#shared/errors';
import type { Interest, LiveFrame } from '#shared/live-state';
import { WINDOW_NAME } from '#shared/product';
import { HubClient } from '#main/hub/socket/client';
import { HubServer } from '#main/hub/socket/server';
import { realClock, within } from '#main/platform/clock';

const RETRY_MS = 1000;
const SHUTDOWN_MS = 5000;

export interface HubListener {
  frame(frame: LiveFrame): void;
  offline(error: ErrorData): void;
  /** The hub was told to end, by `hub stop`. */
  shutdown(): void;
}

/**
 * Hosts the hub in this process as soon as no other has it. The window is always a client over the socket, so its STOP
 * works in the same way while a windowless hub is still finishing its job.
 */
export class HubHost {
  readonly client: HubClient;
  #server: Promise<HubServer | undefined> = Promise.resolve(undefined);
  #isClosing = false;
  #interest: Interest = { dashboard: false, channels: [] };

  constructor(private readonly listener: HubListener) {
    this.client = new HubClient({
      name: () => WINDOW_NAME,
      role: 'person',
      replacesWindowless: true,
      onLive: (frame) => listener.frame(frame),
      startHub: async (home) => {
        if (this.#isClosing) return;
        const server = await (this.#server = HubServer.start({ home, kind: 'desktop' }));
        await server?.closed;
        if (server) listener.shutdown();
      },
    });
  }

  want(changes: Partial<Interest>): void {
    this.#interest = { ...this.#interest, ...changes };
    // If this fails, so does `keepWatching`, which then tells the next hub.
    if (!this.#isClosing) this.client.request('watch', this.#interest).catch(() => {});
  }

  async keepWatching(): Promise<void> {
    while (!this.#isClosing) {
      try {
        await this.client.request('watch', this.#interest);
        await this.client.disconnected;
      } catch (error) {
        this.listener.offline(toErrorData(error));
        await setTimeout(RETRY_MS);
      }
    }
  }

  /** Stops the motors first, also those of a windowless hub, which would otherwise go on with no STOP in reach. */
  async close(): Promise<void> {
    this.#isClosing = true;
    const server = await this.#server.catch(() => undefined);
    if (server) await server.close();
    else await within(realClock, SHUTDOWN_MS, this.#shutOtherDown()).catch(console.error);
    this.client.disconnect();
  }

  async #shutOtherDown(): Promise<void> {
    if (!(await this.client.attach())) return;
    const gone = this.client.disconnected;
    await this.client.request('shutdown', {});
    await gone;
  }
}
