// How the firmware's byte code spells a constant, a text or a place for a result.

export type Parameter = number | string | { global: number } | { local: number };

/** Of a constant. The least value of each width means "not a number". */
export const SMALLEST = 1 - 2 ** 31;

const LONG = 0x80;
const VARIABLE = 0x40;
const GLOBAL = 0x20;
const TEXT = 0x84;
const WIDTHS = [1, 2, 4];

export function assertWithin(name: string, value: number, least: number, most: number): void {
  if (!Number.isInteger(value) || value < least || value > most)
    throw new RangeError(`${name} is ${value}, and must be a whole number from ${least} to ${most}`);
}

export function littleEndian(value: number, width: number): number[] {
  return Array.from({ length: width }, (_, index) => (value >> (8 * index)) & 0xff);
}

/** A zero inside a text would end it, and the brick would run the rest as code. */
export function zeroEnded(text: string): number[] {
  if (!/^[ -~]*$/.test(text)) throw new RangeError('The brick takes only printable ASCII');
  return [...Buffer.from(text, 'ascii'), 0];
}

function withWidth(prefix: number, value: number): number[] {
  const index = WIDTHS.findIndex((width) => Math.abs(value) < 2 ** (8 * width - 1));
  return [prefix | (index + 1), ...littleEndian(value, WIDTHS[index] ?? 0)];
}

export function encodeParameter(parameter: Parameter): number[] {
  if (typeof parameter === 'string') return [TEXT, ...zeroEnded(parameter)];
  if (typeof parameter === 'number') {
    assertWithin('A constant', parameter, SMALLEST, 2 ** 31 - 1);
    return Math.abs(parameter) < 32 ? [parameter & 0x3f] : withWidth(LONG, parameter);
  }
  const [kind, offset] = 'global' in parameter ? [VARIABLE | GLOBAL, parameter.global] : [VARIABLE, parameter.local];
  return offset < 32 ? [kind | offset] : withWidth(LONG | kind, offset);
}

/** Throws a RangeError if the code ends inside it. */
export function decodeParameter(code: Buffer, at: number): { parameter: Parameter; next: number } {
  const first = code.readUInt8(at);
  const place = (offset: number): Parameter => (first & GLOBAL ? { global: offset } : { local: offset });
  if (!(first & LONG)) return { parameter: first & VARIABLE ? place(first & 0x1f) : (first << 26) >> 26, next: at + 1 };
  const width = WIDTHS[(first & 7) - 1];
  if (width) {
    const parameter = first & VARIABLE ? place(code.readUIntLE(at + 1, width)) : code.readIntLE(at + 1, width);
    return { parameter, next: at + 1 + width };
  }
  const end = code.indexOf(0, at + 1);
  if (end < 0) throw new RangeError('A text has no end');
  return { parameter: code.toString('latin1', at + 1, end), next: end + 1 };
}

export const textIn = (bytes: Buffer): string => bytes.toString('latin1').split('\0')[0] ?? '';
