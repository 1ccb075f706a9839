import { setTimeout } from 'node:timers/promises';
import { toErrorData, type ErrorData } from '#shared/errors';
import type { Interest, LiveFrame } from '#shared/live-state';
import { WINDOW_NAME } from '#shared/product';
import { HubClient } from '#main/client/hub-client';
import { didNotStart, hubLogFile } from '#main/client/spawn-hub';
import { realClock, within } from '#main/platform/clock';
import { HubChild } from './hub-child';

const RETRY_MS = 1000;
const CRASH_LOOP_MS = 5000;
const SHUTDOWN_MS = 5000;

export interface HubListener {
  frame(frame: LiveFrame): void;
  offline(error: ErrorData): void;
  /** The hub was told to end, by `hub stop`. */
  shutdown(): void;
  /** The next hub is on its way. */
  crashed(error: ErrorData): void;
}

/**
 * Runs the app's own hub as soon as there is no other. The window is always a client over the socket, so its STOP
 * works in the same way while a windowless hub is still finishing its job.
 */
export class HubHost {
  readonly client: HubClient;
  #child: HubChild | undefined;
  #running: Promise<void> | undefined;
  #isClosing = false;
  #interest: Interest = { dashboard: false, channels: [] };

  constructor(
    private readonly mayStart: Promise<void>,
    private readonly listener: HubListener,
  ) {
    this.client = new HubClient({
      name: () => WINDOW_NAME,
      role: 'person',
      replacesWindowless: true,
      onLive: (frame) => listener.frame(frame),
      startHub: (home) => (this.#running ??= this.#runHub(home).finally(() => (this.#running = undefined))),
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
    const child = this.#child;
    await child?.end();
    if (!child?.hasServed) await within(realClock, SHUTDOWN_MS, this.#shutOtherDown()).catch(console.error);
    this.client.disconnect();
  }

  async #runHub(home: string): Promise<void> {
    await this.mayStart;
    if (this.#isClosing) return;
    const child = (this.#child = new HubChild(home));
    const failure = await child.ended;
    if (this.#isClosing) return;
    if (!failure && child.hasServed) {
      this.#isClosing = true;
      return this.listener.shutdown();
    }
    this.#child = undefined;
    if (!failure) return;
    if (!child.hasServed) throw didNotStart(home, failure);
    const advice = `Nothing resumes by itself. If a motor still runs, press STOP. See ${hubLogFile(home)}.`;
    const message = `The hub ended (${failure}), and is started again. ${advice}`;
    this.listener.crashed({ code: 'HUB_UNAVAILABLE', message });
    // One that crashes at once must not take the whole processor.
    if (child.ageMs < CRASH_LOOP_MS) await setTimeout(RETRY_MS);
  }

  async #shutOtherDown(): Promise<void> {
    if (!(await this.client.attach())) return;
    const gone = this.client.disconnected;
    await this.client.request('shutdown', {});
    await gone;
  }
}
