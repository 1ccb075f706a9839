import type { Duplex } from 'node:stream';
import { realClock } from '#main/platform/clock';
import { frame, ReplyReader } from '../protocol/framing';
import { Inbox } from './inbox';
import { disconnected, type Transport } from './transport';

/** Telegrams in Bluetooth's framing over an open byte stream. */
export function streamTransport(stream: Duplex, closeStream: () => Promise<void>): Transport {
  const inbox = new Inbox(realClock);
  const reader = new ReplyReader();
  stream.on('data', (chunk: Buffer) => reader.push(chunk).forEach((reply) => inbox.push(reply)));
  stream.on('error', (error) => inbox.break(disconnected(error.message)));
  stream.on('close', () => inbox.break(disconnected('the other end closed it')));
  return {
    broken: inbox.broken,
    async write(telegram) {
      inbox.throwIfBroken();
      stream.write(frame(telegram));
    },
    async read(timeoutMs) {
      const reply = await inbox.read(timeoutMs);
      if (!reply) reader.discardPartial();
      return reply;
    },
    close() {
      inbox.break(disconnected('it was closed here'));
      return closeStream();
    },
  };
}
