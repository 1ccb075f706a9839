import { messageOf, RobotError } from '#shared/errors';
import { Mutex } from '#main/platform/mutex';
import { findSpareFolder, makeSpareFolder } from '#main/platform/spare-folder';
import { diskStore, type Store } from '#main/platform/store';

const FILE = 'stop-latch.json';

/** A second place for the latch, for when the first cannot be written. */
export interface SpareStore {
  find(): Store | undefined;
  make(): Store;
}

export function spareStoreOf(home: string): SpareStore {
  return {
    find() {
      const folder = findSpareFolder(home);
      return folder === undefined ? undefined : diskStore(folder);
    },
    make: () => diskStore(makeSpareFolder(home)),
  };
}

/** The person's STOP. The file's mere presence is the latch, so that a damaged one errs towards stopped. */
export class Latch {
  #isSet = false;
  #isUnstored = false;
  #presses = 0;
  /** Why it counts as set, though nobody may have pressed it. */
  #doubt: string | undefined;
  readonly #disk = new Mutex();

  constructor(
    private readonly store: Store,
    private readonly spare?: SpareStore,
  ) {}

  get isSet(): boolean {
    return this.#isSet;
  }

  /** Whether it is set in this process alone, and would end with it. */
  get isUnstored(): boolean {
    return this.#isUnstored;
  }

  async load(): Promise<void> {
    this.#isSet = await Promise.all(this.#stores.map((store) => store.read(FILE))).then(
      (texts) => texts.some((text) => text !== undefined),
      (error: unknown) => {
        this.#doubt = messageOf(error);
        return true;
      },
    );
  }

  /** Counts at once. The promise says when it will survive the hub, and gives a note if only in the spare place. */
  set(): Promise<string | undefined> {
    this.#isSet = true;
    this.#presses++;
    this.#doubt = undefined;
    const text = `${JSON.stringify({ version: 1, at: new Date().toISOString() })}\n`;
    const keepInSpare = async (error: unknown): Promise<string> => {
      if (!this.spare) throw error;
      await this.spare.make().write(FILE, text);
      return `STOP is kept in a temporary folder, so it may not outlast a restart of the computer. ${messageOf(error)}`;
    };
    return this.#disk.run(async () => {
      this.#isUnstored = true;
      const note = await this.store.write(FILE, text).then(() => undefined, keepInSpare);
      this.#isUnstored = false;
      return note;
    });
  }

  /** A STOP that comes while this is under way wins. */
  async release(): Promise<void> {
    const presses = this.#presses;
    await this.#disk.run(async () => {
      for (const store of this.#stores) await store.remove(FILE);
      this.#isUnstored = false;
    });
    if (presses === this.#presses) this.#isSet = false;
  }

  assertReleased(): void {
    if (!this.#isSet) return;
    const cause = this.#doubt ? `STOP counts as pressed (${this.#doubt})` : 'The person has pressed STOP';
    throw new RobotError('STOP_LATCHED', `${cause}, so nothing may move. Ask the person to release it.`);
  }

  get #stores(): Store[] {
    const spare = this.spare?.find();
    return spare ? [this.store, spare] : [this.store];
  }
}
