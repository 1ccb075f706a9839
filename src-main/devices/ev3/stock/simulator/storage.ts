// The brick's files, behind its system commands.
import { createHash } from 'node:crypto';
import { littleEndian, textIn } from '../protocol/parameters';
import { LONGEST_DELETED_PATH, Status, SystemCode } from '../protocol/system';

const MOST_HANDLES = 64;
const NO_HANDLE = 0xff;
const MAKE_FOLDER = 0x9b;

type Answer = [status: number, ...data: number[]];

interface Open {
  path: string;
  /** What is still to be read. */
  rest?: Buffer;
  size: number;
}

export class SimulatedStorage {
  readonly files = new Map<string, Buffer>();
  readonly folders = new Set(['../prjs']);
  readonly handles = new Map<number, Open>();
  capacity = 6_000_000;

  put(path: string, data: Buffer): void {
    const parts = path.split('/');
    for (let length = 2; length < parts.length; length++) this.folders.add(parts.slice(0, length).join('/'));
    this.files.set(path, data);
  }

  restart(): void {
    this.handles.clear();
    for (const path of this.files.keys()) if (path.startsWith('/tmp/')) this.files.delete(path);
  }

  answer(command: Buffer): Answer {
    const [code, handle = NO_HANDLE] = command;
    const pathAt = (offset: number): string => textIn(command.subarray(offset)).replace(/\/$/, '');
    switch (code) {
      case SystemCode.create:
        return this.#create(pathAt(5), command.readUInt32LE(1));
      case SystemCode.write:
        return this.#write(handle, command.subarray(2));
      case SystemCode.read:
        return this.#begin(this.files.get(pathAt(3)), command.readUInt16LE(1), Status.unknownHandle);
      case SystemCode.list:
        return this.#begin(this.#listing(pathAt(3)), command.readUInt16LE(1), Status.unknown);
      case SystemCode.readOn:
      case SystemCode.listOn:
        return this.#readOn(handle, command.readUInt16LE(2));
      case SystemCode.close:
        return [this.handles.delete(handle) ? Status.ok : Status.unknownHandle, handle];
      case SystemCode.delete:
        return [this.#delete(pathAt(1).slice(0, LONGEST_DELETED_PATH)) ? Status.ok : Status.noPermission];
      case MAKE_FOLDER:
        this.folders.add(pathAt(1));
        return [Status.ok];
      default:
        return [Status.unknown];
    }
  }

  #open(open: Open): number | undefined {
    const handle = Array.from({ length: MOST_HANDLES }, (_, index) => index).find((one) => !this.handles.has(one));
    if (handle !== undefined) this.handles.set(handle, open);
    return handle;
  }

  #create(path: string, size: number): Answer {
    const used = [...this.files.values()].reduce((sum, { length }) => sum + length, 0);
    if (used + size > this.capacity) return [Status.noSpace, NO_HANDLE];
    if (this.folders.has(path)) return [Status.unknownHandle, NO_HANDLE];
    const handle = this.#open({ path, size });
    if (handle === undefined) return [Status.noHandles, NO_HANDLE];
    this.put(path, Buffer.alloc(0));
    return this.#write(handle, Buffer.alloc(0));
  }

  #write(handle: number, bytes: Buffer): Answer {
    const open = this.handles.get(handle);
    if (!open) return [Status.unknownHandle, NO_HANDLE];
    const data = Buffer.concat([this.files.get(open.path) ?? Buffer.alloc(0), bytes]).subarray(0, open.size);
    this.files.set(open.path, data);
    return [data.length === open.size && this.handles.delete(handle) ? Status.endOfFile : Status.ok, handle];
  }

  #begin(rest: Buffer | undefined, most: number, ifMissing: number): Answer {
    const handle = rest && this.#open({ path: '', rest, size: rest.length });
    if (!rest || handle === undefined) return [rest ? Status.noHandles : ifMissing, 0, 0, 0, 0, NO_HANDLE];
    const [status, ...data] = this.#readOn(handle, most);
    return [status, ...littleEndian(rest.length, 4), ...data];
  }

  #readOn(handle: number, most: number): Answer {
    const open = this.handles.get(handle);
    if (!open?.rest) return [Status.unknownHandle, NO_HANDLE];
    const chunk = open.rest.subarray(0, most);
    open.rest = open.rest.subarray(most);
    return [open.rest.length === 0 && this.handles.delete(handle) ? Status.endOfFile : Status.ok, handle, ...chunk];
  }

  #namesIn(folder: string): string[] {
    return [...this.folders, ...this.files.keys()]
      .filter((path) => path.slice(0, path.lastIndexOf('/')) === folder)
      .map((path) => path.slice(folder.length + 1));
  }

  #listing(folder: string): Buffer | undefined {
    if (!this.folders.has(folder)) return undefined;
    const lines = this.#namesIn(folder).map((name) => {
      const data = this.files.get(`${folder}/${name}`);
      if (!data) return `${name}/`;
      const facts = `${createHash('md5').update(data).digest('hex')} ${data.length.toString(16).padStart(8, '0')}`;
      return `${facts.toUpperCase()} ${name}`;
    });
    return Buffer.from(['../', './', ...lines, ''].join('\n'));
  }

  #delete(path: string): boolean {
    return this.files.delete(path) || (this.#namesIn(path).length === 0 && this.folders.delete(path));
  }
}
