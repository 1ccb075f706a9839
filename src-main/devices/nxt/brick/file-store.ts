import * as z from 'zod';
import { RobotError, toErrorData } from '#shared/errors';
import { readDocument, writeDocument } from '#main/platform/document';
import { Mutex } from '#main/platform/mutex';
import type { Store } from '#main/platform/store';
import type { Link } from '../link/link';
import type { FileEntry } from '../protocol/files';
import { getDeviceInfo } from '../protocol/general';
import type { FlashFiles, TransferOptions } from './flash-files';
import { GuardFile } from './guard-file';
import { fileStemOf } from './memory';

const RESCUE_FORMAT = { version: 1, schema: z.object({ name: z.string(), base64: z.string() }) };
/** Flash is handed out in pages, so a file frees up to this much more than its size. */
const PAGE_BYTES = 256;

/**
 * The brick's files. The firmware can neither overwrite nor rename, so before an overwrite the old file is copied to
 * this computer. It stays there until the brick holds the new file or the old one again, across hubs and connections.
 */
export class FileStore {
  readonly guard: GuardFile;
  readonly #turns = new Mutex();
  readonly #rescueFolder: string;
  #mayOweRestore = true;
  #mayHaveLeaks = true;

  constructor(
    private readonly link: Link,
    private readonly flash: FlashFiles,
    private readonly store: Store,
    address: string,
    isGuardInUse: () => boolean,
  ) {
    this.guard = new GuardFile(link, flash, (task) => this.#inTurn(task), isGuardInUse);
    this.#rescueFolder = `rescue/${fileStemOf(address)}`;
  }

  list(): Promise<FileEntry[]> {
    return this.#inTurn(async () => (await this.flash.list()).filter(({ name }) => !this.guard.hides(name)));
  }

  find(name: string): Promise<FileEntry> {
    return this.#inTurn(() => this.#require(name));
  }

  read(name: string, mostBytes: number, options: TransferOptions): Promise<{ data: Buffer; size: number }> {
    return this.#inTurn(async () => this.flash.read(await this.#require(name), mostBytes, options));
  }

  delete(name: string): Promise<void> {
    return this.#inTurn(async () => {
      await this.flash.delete((await this.#require(name)).name);
      this.guard.forget();
      await this.store.remove(this.#rescueName(name));
    });
  }

  write(name: string, data: Buffer, overwrite: boolean, options: TransferOptions): Promise<void> {
    return this.#inTurn(async () => {
      this.guard.assertNotHidden(name);
      this.guard.forget();
      const old = await this.flash.find(name);
      if (old && !overwrite) {
        throw new RobotError('FILE_EXISTS', `${old.name} is already on the brick. Pass overwrite=true to replace it.`);
      }
      const { freeFlash } = await this.link.request(getDeviceInfo());
      if (data.length > freeFlash + (old ? old.size + PAGE_BYTES : 0)) {
        throw new RobotError(
          'NO_SPACE',
          `${name} needs ${data.length} bytes and the brick has ${freeFlash} free. Delete another file first.`,
        );
      }
      await (old ? this.#replace(old, name, data, options) : this.flash.create(name, data, options));
    });
  }

  /** Mends what an interrupted transfer left behind, as every other operation here does first. */
  restoreInterrupted(): Promise<void> {
    return this.#inTurn(async () => {});
  }

  #inTurn<T>(task: () => Promise<T>): Promise<T> {
    return this.#turns.run(async () => {
      if (this.#mayHaveLeaks) this.#mayHaveLeaks = !(await this.flash.closeLeaked());
      if (this.#mayOweRestore) {
        const rescues = (await this.store.list(this.#rescueFolder)).filter((name) => name.endsWith('.json'));
        this.#mayOweRestore = false;
        // A copy that cannot be put back stays for the next try.
        for (const rescue of rescues) await this.#restore(rescue).catch(() => (this.#mayOweRestore = true));
      }
      return task();
    });
  }

  async #replace(old: FileEntry, name: string, data: Buffer, options: TransferOptions): Promise<void> {
    const rescue = this.#rescueName(name);
    const base64 = (await this.flash.read(old, Infinity, options)).data.toString('base64');
    await writeDocument(this.store, rescue, RESCUE_FORMAT, { name: old.name, base64 });
    try {
      await this.flash.delete(old.name);
      await this.flash.create(name, data, options);
    } catch (error) {
      this.#mayOweRestore = true;
      const fate = await this.#restore(rescue).then(
        () => `${old.name} was not lost: it is on the brick.`,
        () => `The old ${old.name} is safe in ${this.store.locate(rescue)}, and is put back at the next connection.`,
      );
      const { code, message } = toErrorData(error);
      throw new RobotError(code, `${message} ${fate}`);
    }
    await this.store.remove(rescue);
  }

  /** The firmware lists a file only once it is whole, so one that is there is the old or the new. */
  async #restore(rescue: string): Promise<void> {
    const saved = await readDocument(this.store, rescue, RESCUE_FORMAT);
    if (saved && !(await this.flash.find(saved.name)))
      await this.flash.create(saved.name, Buffer.from(saved.base64, 'base64'));
    await this.store.remove(rescue);
  }

  async #require(name: string): Promise<FileEntry> {
    this.guard.assertNotHidden(name);
    const entry = await this.flash.find(name);
    if (!entry)
      throw new RobotError('FILE_NOT_FOUND', `The brick has no file ${name}. List its files to see what it has.`);
    return entry;
  }

  /** In hex, because a brick's file names include ones that Windows reserves. */
  #rescueName(name: string): string {
    return `${this.#rescueFolder}/${Buffer.from(name.toLowerCase()).toString('hex')}.json`;
  }
}
