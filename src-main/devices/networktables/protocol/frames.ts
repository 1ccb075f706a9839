// Binary frames: one or more MessagePack arrays of [id, microseconds, type code, value].
import { Decoder, Encoder } from '@msgpack/msgpack';

export const PROTOCOLS = {
  v41: 'v4.1.networktables.first.wpi.edu',
  v40: 'networktables.first.wpi.edu',
  rtt: 'rtt.networktables.first.wpi.edu',
};
export const TIME_ID = -1;
export const LARGEST_FRAME = 16 * 2 ** 20;

export const CODES = { boolean: 0, double: 1, int: 2, float: 3, string: 4, bytes: 5 };
/** Added to the code of a list's items. */
export const LIST = 16;

const CODE_OF_TYPE = new Map([
  ...(['boolean', 'double', 'int', 'float', 'string'] as const).flatMap((type): [string, number][] => [
    [type, CODES[type]],
    [`${type}[]`, CODES[type] + LIST],
  ]),
  ['json', CODES.string],
]);

export function codeOf(type: string): number {
  return CODE_OF_TYPE.get(type) ?? CODES.bytes;
}

/** Only an integer past 2^53 is a bigint. */
export type Scalar = boolean | number | bigint | string;
export type WireValue = Scalar | Scalar[] | Uint8Array;

export interface Stamped {
  /** On the server's clock. */
  micros: number;
  code: number;
  value: WireValue;
}
export type ValueMessage = Stamped & { id: number };

// The server closes the link over a float where it wants an integer. `useBigInt64` turns large plain numbers into
// floats, and `forceIntegerToFloat` all of them, so the header and each kind of value get an encoder of their own.
const plain = new Encoder();
const bigIntegers = new Encoder({ useBigInt64: true });
const doubles = new Encoder({ forceIntegerToFloat: true });
const floats = new Encoder({ forceIntegerToFloat: true, forceFloat32: true });
const decoder = new Decoder({ useBigInt64: true });

function encodeValue({ code, value }: Stamped): Uint8Array {
  if (code % LIST === CODES.double) return doubles.encode(value);
  if (code % LIST === CODES.float) return floats.encode(value);
  if (Array.isArray(value) && value.some((item) => typeof item === 'bigint'))
    return bigIntegers.encode(value.map(BigInt));
  return (typeof value === 'bigint' ? bigIntegers : plain).encode(value);
}

export function encodeFrame(messages: readonly ValueMessage[]): Buffer {
  return Buffer.concat(
    messages.flatMap((message) => [
      plain.encode([message.id, Math.round(message.micros), message.code, null]).subarray(0, -1),
      encodeValue(message),
    ]),
  );
}

export function narrow(integer: bigint): number | bigint {
  return Number.isSafeInteger(Number(integer)) ? Number(integer) : integer;
}

function readScalar(code: number, value: unknown): Scalar | undefined {
  if (code === CODES.boolean) return typeof value === 'boolean' ? value : undefined;
  if (code === CODES.string) return typeof value === 'string' ? value : undefined;
  if (code > CODES.string) return undefined;
  if (typeof value === 'bigint') return code === CODES.int ? narrow(value) : Number(value);
  return typeof value === 'number' ? value : undefined;
}

function readValue(code: number, value: unknown): WireValue | undefined {
  // A copy, since a view would keep the whole frame alive.
  if (code === CODES.bytes) return value instanceof Uint8Array ? new Uint8Array(value) : undefined;
  if (code < LIST) return readScalar(code, value);
  const items = Array.isArray(value) ? value.map((item) => readScalar(code - LIST, item)) : [undefined];
  return items.every((item) => item !== undefined) ? items : undefined;
}

/** Whether the frame has a float where the real server insists on an integer. A small whole float is not seen. */
export function hasMisplacedFloat(frame: Uint8Array): boolean {
  // An integer of more than 32 bits is decoded as a bigint.
  const isFloat = (part: unknown): boolean => typeof part === 'number' && part !== (part | 0) && part !== part >>> 0;
  return [...decoder.decodeMulti(frame)].some(
    (message) =>
      Array.isArray(message) && (message[2] % LIST === CODES.int ? message.flat() : message.slice(0, 3)).some(isFloat),
  );
}

/** A message whose value is not of its own code is left out. Throws on bytes that are not MessagePack. */
export function decodeFrame(frame: Uint8Array): ValueMessage[] {
  const messages: ValueMessage[] = [];
  for (const message of decoder.decodeMulti(frame)) {
    if (!Array.isArray(message) || message.length !== 4) continue;
    const [id, micros, code] = [Number(message[0]), Number(message[1]), Number(message[2])];
    const value = readValue(code, message[3]);
    if (value !== undefined && Number.isFinite(micros)) messages.push({ id, micros, code, value });
  }
  return messages;
}
