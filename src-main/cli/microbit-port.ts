import { resolve } from 'node:path';
import { formatAddress, parseAddress } from '#shared/devices/microbit/address';

/** Makes a command's --port the board of this process's calls. The hub has another working directory. */
export function useMicrobitPort(port: string | undefined): void {
  if (port === undefined) return;
  process.env.MICROBIT_PORT = formatAddress(parseAddress(/^\.\.?\//.test(port) ? resolve(port) : port, 'The port'));
}
