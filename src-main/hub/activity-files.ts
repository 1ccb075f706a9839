import { ACTIVITY_VERSION, type ActivityEntry } from '#shared/activity';
import type { Clock } from '#main/platform/clock';
import { Mutex } from '#main/platform/mutex';
import type { Store } from '#main/platform/store';

const FOLDER = 'activity';
const FILE_NAME = /^activity\/(\d{1,9})\.jsonl$/;
const WRITE_AFTER_MS = 250;
/** Small files, so that neither dropping the oldest nor sending one to the window holds up the motor control. */
export const ACTIVITY_LIMITS = { fileBytes: 256 * 1024, files: 32 };

const nameOf = (number: number): string => `${FOLDER}/${number}.jsonl`;

/** The activity log on disk: numbered files, of which the newest grows and the oldest is dropped. */
export class ActivityFiles {
  readonly #unwritten = new Map<string, ActivityEntry>();
  readonly #disk = new Mutex();
  #newest: { number: number; bytes: number } | undefined;
  #cancelWrite: (() => void) | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly store: Store,
  ) {}

  add(entry: ActivityEntry): void {
    this.#unwritten.set(entry.id, entry);
    this.#cancelWrite ??= this.clock.after(WRITE_AFTER_MS, () => void this.flush());
  }

  /** Never fails: a full disk must not stand in the way of driving or stopping. */
  flush(): Promise<void> {
    this.#cancelWrite?.();
    this.#cancelWrite = undefined;
    const lines = [...this.#unwritten.values()].map(
      (entry) => `\n${JSON.stringify({ version: ACTIVITY_VERSION, ...entry })}`,
    );
    this.#unwritten.clear();
    return this.#disk.run(() => this.#append(lines)).catch((error: unknown) => console.error(error));
  }

  /** The text of the file of that age, where 0 is the newest. */
  async read(age: number): Promise<string | undefined> {
    await this.flush();
    const number = (await this.#numbers())[age];
    return number === undefined ? undefined : this.store.read(nameOf(number));
  }

  /** Each line begins with its line break, so that one which a crash cut short does not spoil the next. */
  async #append(lines: string[]): Promise<void> {
    while (lines.length > 0) {
      const newest = (this.#newest ??= await this.#findNewest());
      const overflow = lines.findIndex((line) => (newest.bytes += Buffer.byteLength(line)) > ACTIVITY_LIMITS.fileBytes);
      await this.store.append(nameOf(newest.number), lines.splice(0, overflow < 0 ? lines.length : overflow).join(''));
      if (overflow < 0) return;
      this.#newest = { number: newest.number + 1, bytes: 0 };
      for (const old of (await this.#numbers()).slice(ACTIVITY_LIMITS.files - 1)) await this.store.remove(nameOf(old));
    }
  }

  async #findNewest(): Promise<{ number: number; bytes: number }> {
    const [number = 1] = await this.#numbers();
    return { number, bytes: Buffer.byteLength((await this.store.read(nameOf(number))) ?? '') };
  }

  /** Newest first. */
  async #numbers(): Promise<number[]> {
    const names = await this.store.list(FOLDER);
    return names.flatMap((name) => FILE_NAME.exec(name)?.slice(1).map(Number) ?? []).toSorted((a, b) => b - a);
  }
}
