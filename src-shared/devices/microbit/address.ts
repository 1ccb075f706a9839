import { parseTcp } from '../../addresses';
import { invalidArgument, quote } from '../../errors';

export type Address =
  | { kind: 'usb'; serial?: string }
  | { kind: 'serial'; path: string }
  | { kind: 'tcp'; host: string; port: number }
  | { kind: 'sim' };

export const ADDRESS_FORMS = 'a serial port such as COM3 or /dev/ttyACM0, usb, tcp://host:port or sim';

/** `source` names the variable or argument in errors. */
export function parseAddress(given: string, source: string): Address {
  // The Windows command prompt keeps the quotes of `set NAME="value"`.
  const text = given.trim().replace(/^"(.*)"$/, '$1');
  if (/^sim$/i.test(text)) return { kind: 'sim' };
  const usb = /^(?:usb(?::(\S+))?)?$/i.exec(text);
  if (usb) return { kind: 'usb', serial: usb[1] };
  const [, comPort] = /^(?:\\\\\.\\)?(com\d+):?$/i.exec(text) ?? [];
  if (comPort) return { kind: 'serial', path: comPort.toUpperCase() };
  if (text.startsWith('/')) return { kind: 'serial', path: text };
  const tcp = parseTcp(text);
  if (tcp) return tcp;
  throw invalidArgument(`${source} is ${quote(given)}. Use ${ADDRESS_FORMS}.`);
}

export function formatAddress(address: Address): string {
  switch (address.kind) {
    case 'usb':
      return address.serial ? `usb:${address.serial}` : 'usb';
    case 'serial':
      return address.path;
    case 'tcp':
      return `tcp://${address.host}:${address.port}`;
    case 'sim':
      return 'sim';
  }
}
