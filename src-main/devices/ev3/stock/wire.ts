import { messageOf } from '#shared/errors';
import type { ByteStream } from '#main/platform/byte-streams';
import { PacketReader } from './protocol/packets';

export interface WireEvents {
  /** The bytes begin with one whole packet. */
  onPacket(bytes: Buffer): void;
  /** A RobotError says all there is to say. */
  onBroken(cause: unknown): void;
}

/** Carries whole packets to and from a brick. */
export interface Wire {
  /** Whether a packet waits for those before it. Over USB, it replaces one that the brick has not read. */
  readonly isStream: boolean;
  listen(events: WireEvents): void;
  send(packet: Buffer): void;
  close(): void;
}

/** Bluetooth, through the serial port that the system makes for a paired brick, and TCP with the same framing. */
export function streamWire({ stream, close }: ByteStream): Wire {
  const reader = new PacketReader();
  return {
    isStream: true,
    listen(events) {
      stream.on('data', (chunk: Buffer) => {
        try {
          for (const packet of reader.push(chunk)) events.onPacket(packet);
        } catch (error) {
          events.onBroken(`what it sent makes no sense: ${messageOf(error)}`);
        }
      });
      stream.on('error', (error) => events.onBroken(error));
      stream.on('close', () => events.onBroken('the other end closed it'));
    },
    send: (packet) => void stream.write(packet),
    close: () => void close(),
  };
}
