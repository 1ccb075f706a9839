// Opens a serial port or a TCP connection, and says in the device's own words why it will not open.
import { once } from 'node:events';
import { connect } from 'node:net';
import type { Duplex } from 'node:stream';
import { promisify } from 'node:util';
import { messageOf, RobotError } from '#shared/errors';
import { loadSerialLibrary } from './serial';

/** Bluetooth ignores the rate. */
const BAUD_RATE = 115_200;
const CONNECT_TIMEOUT_MS = 3000;

export interface ByteStream {
  stream: Duplex;
  close: () => Promise<void>;
}

export interface OpeningAdvice {
  notFound: { code: RobotError['code']; advice: string };
  inUse: { code: RobotError['code']; advice: string };
  /** The variable that holds the address. */
  variable: string;
}

/** The library gives only text. On Windows, "Access denied" means that the port is open elsewhere. */
function explain(path: string, cause: string, { notFound, inUse }: OpeningAdvice): RobotError {
  if (/Cannot lock port|resource busy|Access denied/i.test(cause))
    return new RobotError(inUse.code, `Another program has ${path} open. ${inUse.advice}`);
  if (/Permission denied/i.test(cause))
    return new RobotError('ACCESS_DENIED', `This user may not open ${path}. Join the dialout group and log in again.`);
  return new RobotError(notFound.code, `Cannot open ${path} (${cause}). ${notFound.advice}`);
}

export async function openSerialPort(path: string, advice: OpeningAdvice): Promise<ByteStream> {
  const { SerialPort } = await loadSerialLibrary();
  const port = new SerialPort({ path, baudRate: BAUD_RATE, autoOpen: false });
  await promisify(port.open.bind(port))().catch((error: unknown) => {
    throw explain(path, messageOf(error), advice);
  });
  return { stream: port, close: () => new Promise((resolve) => port.close(() => resolve())) };
}

export async function openSocket(
  host: string,
  port: number,
  { notFound, variable }: OpeningAdvice,
): Promise<ByteStream> {
  const socket = connect({ host: host.replaceAll(/^\[|\]$/g, ''), port, noDelay: true });
  const timeout = AbortSignal.timeout(CONNECT_TIMEOUT_MS);
  await once(socket, 'connect', { signal: timeout }).catch((error: unknown) => {
    socket.destroy();
    const cause = timeout.aborted ? 'no answer' : messageOf(error) || 'refused';
    const advice = `Start the bridge or emulator there, or correct ${variable}.`;
    throw new RobotError(notFound.code, `Nothing listens at ${host}:${port} (${cause}). ${advice}`);
  });
  return { stream: socket, close: async () => void socket.destroy() };
}
