// On a byte stream (Bluetooth, TCP) each telegram follows its length, in two bytes.
import { LARGEST_TELEGRAM_BYTES, TelegramType, uint16 } from './telegram';

const PREFIX_BYTES = 2;

export function frame(telegram: Uint8Array): Buffer {
  return Buffer.from([...uint16(telegram.length), ...telegram]);
}

/** Reassembles replies that arrive split or joined, and skips bytes that cannot start one. */
export class ReplyReader {
  #pending = Buffer.alloc(0);

  push(chunk: Uint8Array): Buffer[] {
    let bytes = Buffer.concat([this.#pending, chunk]);
    const replies: Buffer[] = [];
    while (bytes.length > PREFIX_BYTES) {
      const length = bytes.readUInt16LE(0);
      if (length === 0 || length > LARGEST_TELEGRAM_BYTES || bytes[PREFIX_BYTES] !== TelegramType.reply) {
        bytes = bytes.subarray(1);
      } else if (bytes.length >= PREFIX_BYTES + length) {
        replies.push(bytes.subarray(PREFIX_BYTES, PREFIX_BYTES + length));
        bytes = bytes.subarray(PREFIX_BYTES + length);
      } else break;
    }
    this.#pending = bytes;
    return replies;
  }

  /** Gives up on a reply that was cut off, which would otherwise swallow the start of the next. */
  discardPartial(): void {
    this.#pending = Buffer.alloc(0);
  }
}
