import { command, ONCE, readText, REPEATABLE, textField, uint16, uint32, type Command } from './telegram';

export const HANDLE_COUNT = 16;
/** A reply repeats the requested count even when it carries less, and a huge count crashes the firmware. */
export const LARGEST_READ = 58;
export const LARGEST_WRITE = 61;

export interface FileEntry {
  name: string;
  size: number;
}

export function openRead(name: string): Command<{ handle: number; size: number }> {
  return command('openRead', textField(name), {
    replyLength: 8,
    repeatable: false,
    decode: (fields) => ({ handle: fields.readUInt8(0), size: fields.readUInt32LE(1) }),
  });
}

/** Closing after writing any other number of bytes than `size` discards the file. */
export function openWrite(name: string, size: number): Command<number> {
  return command('openWrite', [...textField(name), ...uint32(size)], {
    replyLength: 4,
    repeatable: false,
    decode: (fields) => fields.readUInt8(0),
  });
}

export function readChunk(handle: number, length: number): Command<Buffer> {
  if (length > LARGEST_READ) throw new RangeError(`A read takes at most ${LARGEST_READ} bytes`);
  return command('read', [handle, ...uint16(length)], {
    replyLength: 6 + length,
    echoLength: 3,
    repeatable: false,
    decode: (fields) => fields.subarray(3),
  });
}

export function writeChunk(handle: number, bytes: Uint8Array): Command<void> {
  return command('write', [handle, ...bytes], { ...ONCE, replyLength: 6, echoLength: 1 });
}

export function closeHandle(handle: number): Command<void> {
  return command('close', [handle], { ...REPEATABLE, replyLength: 4 });
}

export function deleteFile(name: string): Command<void> {
  return command('delete', textField(name), { ...ONCE, replyLength: 23 });
}

const FOUND = {
  replyLength: 28,
  repeatable: false,
  decode: (fields: Buffer): FileEntry & { handle: number } => ({
    handle: fields.readUInt8(0),
    name: readText(fields, 1),
    size: fields.readUInt32LE(21),
  }),
};

export function findFirst(pattern: string): Command<FileEntry & { handle: number }> {
  return command('findFirst', textField(pattern), FOUND);
}

export function findNext(handle: number): Command<FileEntry & { handle: number }> {
  return command('findNext', [handle], FOUND);
}
