// Bluetooth, through the serial port that the system makes for a paired brick.
import { promisify } from 'node:util';
import { messageOf, RobotError } from '#shared/errors';
import { explainDeniedPort, isOpenElsewhere, listSerialPorts, loadSerialLibrary } from '#main/platform/serial';
import { streamTransport } from './stream';
import type { Transport } from './transport';

/** Bluetooth ignores the rate, but the library wants one. */
const BAUD_RATE = 115_200;
/** Windows puts the remote address in a port's id, and LEGO's start with 001653. */
const LIKELY_BRICK = /^BTHENUM.*001653[0-9A-F]{6}|^\/dev\/rfcomm|-DevB/i;

export function explainSerialFailure(path: string, cause: string): RobotError {
  if (isOpenElsewhere(cause)) {
    return new RobotError('BRICK_IN_USE', `Another program has ${path} open. Close that program.`);
  }
  return (
    explainDeniedPort(path, cause) ??
    new RobotError(
      'BRICK_NOT_FOUND',
      `Cannot open ${path} (${cause}). Switch the brick on, pair it in the system's Bluetooth settings, and use its outgoing port.`,
    )
  );
}

export async function openSerial(path: string): Promise<Transport> {
  const { SerialPort } = await loadSerialLibrary();
  const port = new SerialPort({ path, baudRate: BAUD_RATE, autoOpen: false });
  await promisify(port.open.bind(port))().catch((error: unknown) => {
    throw explainSerialFailure(path, messageOf(error));
  });
  return streamTransport(port, () => new Promise((resolve) => port.close(() => resolve())));
}

/** Ports that look like a paired brick. None is opened, since that can take many seconds. */
export async function listSerialBricks(): Promise<string[]> {
  const ports = await listSerialPorts().catch(() => []);
  return ports
    .filter(({ path, pnpId = '' }) => LIKELY_BRICK.test(path) || LIKELY_BRICK.test(pnpId))
    .map(({ path }) => path);
}
