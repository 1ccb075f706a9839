import type { ChildProcess } from 'node:child_process';
import { failureOf, launchHub } from '#main/client/spawn-hub';

const PING_MS = 1000;
/** Pings are counted and not timed, so that neither a sleeping computer nor a suspended app looks like a frozen hub. */
const MOST_UNANSWERED = { starting: 30, serving: 5, ending: 15 };

/**
 * The app's hub, in a process of its own, because Windows suspends the app's main thread for as long as a title-bar
 * button is held. It is no utility process, which Electron would kill with the app, before it has braked.
 */
export class HubChild {
  /** Gives the cause, unless it ended in good order. */
  readonly ended: Promise<string | undefined>;
  /** Stays false if another hub was there first. */
  hasServed = false;
  readonly #process: ChildProcess;
  readonly #startedAt = performance.now();
  #pingsLeft = MOST_UNANSWERED.starting;

  constructor(home: string) {
    this.#process = launchHub(home, 'desktop').on('message', () => {
      this.hasServed = true;
      if (this.#process.connected) this.#pingsLeft = MOST_UNANSWERED.serving;
    });
    const pinging = setInterval(() => this.#ping(), PING_MS);
    this.ended = failureOf(this.#process)
      .then((failure) => (this.#process.killed ? 'it had stopped answering' : failure))
      .finally(() => clearInterval(pinging));
  }

  get ageMs(): number {
    return performance.now() - this.#startedAt;
  }

  /** The hub stops the motors first. */
  async end(): Promise<void> {
    this.#pingsLeft = MOST_UNANSWERED.ending;
    if (this.#process.connected) this.#process.disconnect();
    await this.ended;
  }

  /** A frozen hub would hold on to the brick, and leave the window showing old values. */
  #ping(): void {
    if (this.#pingsLeft-- <= 0) this.#process.kill('SIGKILL');
    else if (this.#process.connected) this.#process.send(true, () => {});
  }
}
