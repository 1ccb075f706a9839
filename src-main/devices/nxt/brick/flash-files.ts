// Whole-file operations on the brick's flash. Callers take turns, since there are only a few handles.
import { hasCode, RobotError } from '#shared/errors';
import type { Link } from '../link/link';
import * as files from '../protocol/files';
import type { FileEntry } from '../protocol/files';
import { hasStatus, Status, StatusError, tolerateStatus } from '../protocol/status';

const ATTEMPTS = 3;
const NO_SUCH_FILE = '\u0001.\u0001';

export interface TransferOptions {
  signal?: AbortSignal;
  onProgress?: (bytesDone: number, bytesInAll: number) => void;
}

export class FlashFiles {
  /** `handlesInUse` gives those that must stay open, or nothing while a program or a sound could be holding any. */
  constructor(
    private readonly link: Link,
    private readonly handlesInUse: () => Promise<number[] | undefined>,
  ) {}

  /** The firmware's own patterns match too much or too little, so `pattern` is `*.*` or one name. */
  list(pattern = '*.*'): Promise<FileEntry[]> {
    return this.#withRetries(async () => {
      const atEnd = tolerateStatus(Status.notFound);
      const first = await this.link.request(files.findFirst(pattern)).catch(atEnd);
      if (!first) return [];
      return this.#using(first.handle, async () => {
        const entries: FileEntry[] = [];
        for (let entry: FileEntry | undefined = first; entry;) {
          entries.push({ name: entry.name, size: entry.size });
          entry = await this.link.request(files.findNext(first.handle)).catch(atEnd);
        }
        return entries;
      });
    });
  }

  async find(name: string): Promise<FileEntry | undefined> {
    return (await this.list(name)).find((entry) => entry.name.toLowerCase() === name.toLowerCase());
  }

  /** `size` is what the file holds, which for a data file is less than its listing says. */
  async read(
    entry: FileEntry,
    mostBytes = Infinity,
    options: TransferOptions = {},
  ): Promise<{ data: Buffer; size: number }> {
    // Opening an empty file fails, and closes another's handle.
    if (entry.size === 0) return { data: Buffer.alloc(0), size: 0 };
    return this.#withRetries(async () => {
      const { handle, size } = await this.link.request(files.openRead(entry.name), options);
      return this.#using(handle, async () => {
        const data = Buffer.alloc(Math.min(size, mostBytes));
        for (let done = 0; done < data.length; done += files.LARGEST_READ) {
          options.onProgress?.(done, data.length);
          const length = Math.min(files.LARGEST_READ, data.length - done);
          data.set(await this.link.request(files.readChunk(handle, length), options), done);
        }
        return { data, size };
      });
    });
  }

  async holds(name: string, data: Buffer): Promise<boolean> {
    const entry = await this.find(name);
    return entry !== undefined && (await this.read(entry)).data.equals(data);
  }

  /** The name must be free. A write that is cut short leaves no file. */
  async create(name: string, data: Buffer, options: TransferOptions = {}): Promise<void> {
    await this.#withRetries(async (isRetry) => {
      if (isRetry && (await this.holds(name, data))) return;
      const handle = await this.link.request(files.openWrite(name, data.length), options);
      await this.#using(handle, async () => {
        for (let done = 0; done < data.length; done += files.LARGEST_WRITE) {
          options.onProgress?.(done, data.length);
          await this.link.request(files.writeChunk(handle, data.subarray(done, done + files.LARGEST_WRITE)), options);
        }
      }).finally(() => this.#recountFreeFlash());
    });
    if (!(await this.holds(name, data))) {
      await this.delete(name).catch(tolerateStatus(Status.notFound));
      throw new RobotError('BRICK_ERROR', `${name} did not read back as it was written. Try again.`);
    }
  }

  delete(name: string): Promise<void> {
    return this.#withRetries(async (isRetry) => {
      await this.link.request(files.deleteFile(name)).catch((error: unknown) => {
        if (!(isRetry && hasStatus(error, Status.notFound))) throw error;
      });
    });
  }

  /** Gives false if that has to wait. A half-written file keeps all the flash that it asked for until it is closed. */
  async closeLeaked(): Promise<boolean> {
    const inUse = await this.handlesInUse();
    if (!inUse) return false;
    // Waiting for each answer would take a second over Bluetooth.
    for (let handle = 0; handle < files.HANDLE_COUNT; handle++)
      if (!inUse.includes(handle)) this.link.post(files.closeHandle(handle));
    this.#recountFreeFlash();
    return true;
  }

  /** The firmware recounts after a delete, even a failed one, but not after it has dropped a half-written file. */
  #recountFreeFlash(): void {
    this.link.post(files.deleteFile(NO_SUCH_FILE));
  }

  async #using<T>(handle: number, work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } finally {
      await this.#close(handle);
    }
  }

  async #close(handle: number): Promise<void> {
    await this.link.request(files.closeHandle(handle)).catch((error: unknown) => {
      if (!(error instanceof StatusError)) throw error;
    });
  }

  /**
   * A lost reply or a lost link leaves handles open that nobody knows. They run out, and they block their files: a
   * half-written one is not listed, yet "exists".
   */
  async #withRetries<T>(work: (isRetry: boolean) => Promise<T>): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      try {
        return await work(attempt > 1);
      } catch (error) {
        const isLeak = hasStatus(error, Status.noHandle, Status.noWriteBuffer, Status.fileInUse, Status.fileExists);
        if (attempt === ATTEMPTS || !(isLeak || hasCode(error, 'REPLY_LOST'))) throw error;
        if (!(await this.closeLeaked()) && isLeak) throw error;
      }
    }
  }
}
