import { RobotError } from '#shared/errors';
import { Mutex } from '#main/platform/mutex';
import type { Store } from '#main/platform/store';

const FILE = 'stop-latch.json';

/** The person's STOP. The file's mere presence is the latch, so that a damaged one errs towards stopped. */
export class Latch {
  #isSet = false;
  #presses = 0;
  readonly #disk = new Mutex();

  constructor(private readonly store: Store) {}

  get isSet(): boolean {
    return this.#isSet;
  }

  async load(): Promise<void> {
    this.#isSet = await this.store.read(FILE).then(
      (text) => text !== undefined,
      () => true,
    );
  }

  /** Counts at once. The promise says when it will survive a restart. */
  set(): Promise<void> {
    this.#isSet = true;
    this.#presses++;
    return this.#disk.run(() =>
      this.store.write(FILE, `${JSON.stringify({ version: 1, at: new Date().toISOString() })}\n`),
    );
  }

  /** A STOP that comes while this is under way wins. */
  async release(): Promise<void> {
    const presses = this.#presses;
    await this.#disk.run(() => this.store.remove(FILE));
    if (presses === this.#presses) this.#isSet = false;
  }

  assertReleased(): void {
    if (this.#isSet)
      throw new RobotError(
        'STOP_LATCHED',
        'The person has pressed STOP, so nothing may move. Ask the person to release it.',
      );
  }
}
