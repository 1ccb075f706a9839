// The ways to a board. Text here is Latin-1: one character is one byte.
import { once } from 'node:events';
import { realpath } from 'node:fs/promises';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { promisify } from 'node:util';
import { messageOf, RobotError } from '#shared/errors';
import type { SerialPortInfo } from '#shared/microbit/serial-ports';
import { explainDeniedPort, isOpenElsewhere, listSerialPorts, loadSerialLibrary } from '#main/platform/serial';

const BAUD_RATE = 115_200;
const CONNECT_TIMEOUT_MS = 3000;

export interface Wire {
  listen(onText: (text: string) => void, onBreak: (cause: string) => void): void;
  write(text: string): void;
  close(): Promise<void>;
}

export interface Wires {
  list(): Promise<SerialPortInfo[]>;
  /** The one name of a port that has several, since it opens only once. */
  resolve(path: string): Promise<string>;
  serial(path: string): Promise<Wire>;
  tcp(host: string, port: number): Promise<Wire>;
}

function wireOver(stream: Duplex, close: () => Promise<void>): Wire {
  return {
    listen(onText, onBreak) {
      stream.on('data', (bytes: Buffer) => onText(bytes.toString('latin1')));
      stream.on('error', (error) => onBreak(error.message));
      stream.on('close', () => onBreak('it was unplugged'));
    },
    write: (text) => void stream.write(Buffer.from(text, 'latin1')),
    close,
  };
}

function explainFailure(path: string, cause: string): RobotError {
  if (isOpenElsewhere(cause)) {
    return new RobotError(
      'BOARD_IN_USE',
      `Another program has ${path} open. Close it: often that is Mu, Thonny or a browser tab with an editor.`,
    );
  }
  const advice = 'Plug the micro:bit in, or find its port with microbit-mcp --list-ports.';
  return (
    explainDeniedPort(path, cause) ?? new RobotError('BOARD_NOT_FOUND', `Cannot open ${path} (${cause}). ${advice}`)
  );
}

export const SYSTEM_WIRES: Wires = {
  list: listSerialPorts,

  resolve: async (path) => (path.startsWith('/') ? realpath(path).catch(() => path) : path),

  async serial(path) {
    const { SerialPort } = await loadSerialLibrary();
    const port = new SerialPort({ path, baudRate: BAUD_RATE, autoOpen: false });
    await promisify(port.open.bind(port))().catch((error: unknown) => {
      throw explainFailure(path, messageOf(error));
    });
    return wireOver(port, () => new Promise((resolve) => port.close(() => resolve())));
  },

  async tcp(host, port) {
    const socket = connect({ host: host.replaceAll(/^\[|\]$/g, ''), port, noDelay: true });
    await once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_TIMEOUT_MS) }).catch(() => {
      socket.destroy();
      throw new RobotError(
        'BOARD_NOT_FOUND',
        `Nothing listens at ${host}:${port}. Start the bridge or emulator there, or correct MICROBIT_PORT.`,
      );
    });
    return wireOver(socket, async () => void socket.destroy());
  },
};
