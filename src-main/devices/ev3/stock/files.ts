// The files in the brick's folder of projects. Nothing outside it can be named.
import { invalidArgument, messageOf, quote, RobotError } from '#shared/errors';
import { sleep, type Clock } from '#main/platform/clock';
import { Mutex } from '#main/platform/mutex';
import * as system from './protocol/system';
import { Status, type Entry } from './protocol/system';
import type { CommandQueue } from './queue';

const PROJECTS = '../prjs/';
const LONGEST = { name: 31, extension: 3, folder: 82, listingBytes: 200_000 };
const PAUSE_MS = 100;

export interface Transfer {
  signal: AbortSignal;
  onProgress?: (done: number, total: number) => void;
}

/** A transfer that no caller can cancel. */
export const TO_THE_END: Transfer = { signal: new AbortController().signal };

/** Takes a path from the folder of projects, and gives it as the brick wants it. */
export function toBrickPath(given: string): string {
  const path = given
    .trim()
    .replaceAll('\\', '/')
    .replace(/^(\.\.\/prjs(\/|$)|\/)/, '');
  const parts = path.replace(/\/$/, '').split('/');
  if (path !== '' && !parts.every((part) => /^[\w-][\w .-]*$/.test(part)))
    throw invalidArgument(
      `The path ${quote(given)} is not one that the EV3 takes. Give one such as Project/notes.rtf, of letters, digits, spaces, - and _.`,
    );
  return PROJECTS + path;
}

export const shownPath = (path: string): string => path.replace(PROJECTS, '');

function assertFileName(path: string): void {
  const [, folder = '', name = '', extension = ''] = /^(.*\/)(.*?)(?:\.([^.]*))?$/.exec(path) ?? [];
  if (
    name === '' ||
    name.length > LONGEST.name ||
    extension.length > LONGEST.extension ||
    folder.length > LONGEST.folder
  )
    throw invalidArgument(
      `${quote(shownPath(path))} is no name for a file on the EV3, which has up to ${LONGEST.name} characters, and up to ${LONGEST.extension} after the dot.`,
    );
}

function assertDeletable(path: string): void {
  if (path.length > system.LONGEST_DELETED_PATH)
    throw invalidArgument(
      `The EV3 cannot delete a path of over ${system.LONGEST_DELETED_PATH - PROJECTS.length} characters, as ${quote(shownPath(path))} is. Use a shorter one.`,
    );
}

export const notFound = (path: string): RobotError =>
  new RobotError('FILE_NOT_FOUND', `The EV3 has no ${quote(shownPath(path))}. Letter case counts. List its folder.`);

function refusal(status: number, path: string): RobotError {
  if (status === Status.noSpace)
    return new RobotError('NO_SPACE', `The EV3 has no room for ${quote(shownPath(path))}. Delete another file.`);
  const advice = status === Status.noHandles ? 'It has too many files open, so restart it.' : 'Check the path.';
  return new RobotError('BRICK_ERROR', `The EV3 refused ${quote(shownPath(path))} with status ${status}. ${advice}`);
}

export class BrickFiles {
  /** The brick keeps one place for the file that is being read or written. */
  readonly #turns = new Mutex();

  constructor(
    private readonly queue: CommandQueue,
    private readonly clock: Clock,
    private readonly isDriving: () => boolean,
  ) {}

  /** Undefined if there is no such folder. */
  async list(path: string, transfer: Transfer): Promise<Entry[] | undefined> {
    const folder = path.replace(/\/?$/, '/');
    const listing = await this.#turns.run(() => this.#fetch('list', folder, LONGEST.listingBytes, transfer));
    if (listing && listing.size > listing.data.length)
      throw new RobotError('LIMIT_REACHED', `${quote(shownPath(path))} has too many files to list.`);
    return listing && system.parseListing(listing.data);
  }

  /** Undefined if there is no such file. */
  async read(path: string, mostBytes: number, transfer: Transfer): Promise<{ data: Buffer; size: number } | undefined> {
    assertFileName(path);
    return this.#turns.run(() => this.#fetch('read', path, mostBytes, transfer));
  }

  /** It makes the folders too, and reads the file back. What fails is taken away, and `old` is put back. */
  async write(path: string, data: Buffer, old: Buffer | undefined, transfer: Transfer): Promise<void> {
    assertFileName(path);
    assertDeletable(path);
    await this.#turns.run(async () => {
      try {
        await this.#put(path, data, transfer);
      } catch (error) {
        await (old ? this.#put(path, old, TO_THE_END) : this.#send(system.remove(path), TO_THE_END)).catch(() => {
          throw new RobotError('REPLY_LOST', `${messageOf(error)} ${quote(shownPath(path))} may be incomplete.`);
        });
        throw error;
      }
    });
  }

  /** A file, or a folder that is empty. Gives false if the brick would not. */
  async delete(path: string, transfer: Transfer): Promise<boolean> {
    assertDeletable(path);
    return (await this.#turns.run(() => this.#send(system.remove(path), transfer))).isDone;
  }

  /** The brick reads no command while it works on a file, so none of these is sent while a stop could be needed. */
  async #send(command: Buffer, { signal }: Transfer): Promise<{ isDone: boolean; status: number; data: Buffer }> {
    while (this.isDriving()) await sleep(this.clock, PAUSE_MS, signal);
    signal.throwIfAborted();
    const reply = await this.queue.system(command);
    const status = reply[1] ?? Status.unknown;
    return { isDone: status === Status.ok || status === Status.endOfFile, status, data: reply.subarray(2) };
  }

  /** The brick has 64 handles, and frees one by itself only at the end of its file. */
  async #close(handle: number): Promise<void> {
    await this.#send(system.close(handle), TO_THE_END).catch(() => {});
  }

  async #fetch(
    what: 'read' | 'list',
    path: string,
    mostBytes: number,
    transfer: Transfer,
  ): Promise<{ data: Buffer; size: number } | undefined> {
    const first = await this.#send(system.begin(what, path), transfer);
    if (first.status === (what === 'read' ? Status.unknownHandle : Status.unknown)) return undefined;
    if (!first.isDone) throw refusal(first.status, path);
    const [size, handle, chunks] = [first.data.readUInt32LE(0), first.data.readUInt8(4), [first.data.subarray(5)]];
    let length = first.data.length - 5;
    try {
      while (length < Math.min(size, mostBytes)) {
        transfer.onProgress?.(length, Math.min(size, mostBytes));
        const { isDone, status, data } = await this.#send(system.goOn(what, handle), transfer);
        if (!isDone || data.length < 2) throw refusal(status, path);
        chunks.push(data.subarray(1));
        length += data.length - 1;
      }
    } finally {
      if (length < size) await this.#close(handle);
    }
    return { data: Buffer.concat(chunks).subarray(0, mostBytes), size };
  }

  async #put(path: string, data: Buffer, transfer: Transfer): Promise<void> {
    const created = await this.#send(system.create(path, data.length), transfer);
    if (!created.isDone) throw refusal(created.status, path);
    const handle = created.data.readUInt8(0);
    let length = 0;
    try {
      for (; length < data.length; length += system.CHUNK_BYTES) {
        transfer.onProgress?.(length, data.length);
        const chunk = data.subarray(length, length + system.CHUNK_BYTES);
        const { isDone, status } = await this.#send(system.write(handle, chunk), transfer);
        if (!isDone) throw refusal(status, path);
      }
    } finally {
      if (length < data.length) await this.#close(handle);
    }
    const stored = await this.#fetch('read', path, data.length, transfer);
    if (stored?.size !== data.length || !stored.data.equals(data))
      throw new RobotError('BRICK_ERROR', `${quote(shownPath(path))} did not read back as it was written. Try again.`);
  }
}
