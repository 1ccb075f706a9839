// How values appear in results and recordings. JSON has no NaN, no infinity and no exact integer past 2^53.
import type { Scalar } from '../protocol/frames';

export function scalarToJson(value: Scalar): boolean | number | string {
  return typeof value === 'bigint' || (typeof value === 'number' && !Number.isFinite(value)) ? String(value) : value;
}

export function isNonFinite(value: unknown): value is string {
  return value === 'NaN' || value === 'Infinity' || value === '-Infinity';
}

/** A number, or the text that stands for one which JSON cannot hold. */
export function floatFromJson(value: unknown): number | undefined {
  return typeof value === 'number' || isNonFinite(value) ? Number(value) : undefined;
}

export function integerFromJson(value: unknown, bits: number, isSigned: boolean): bigint | undefined {
  const isLongText = typeof value === 'string' && /^-?\d{16,20}$/.test(value);
  if (!isLongText && !Number.isSafeInteger(value)) return undefined;
  const integer = BigInt(String(value));
  return (isSigned ? BigInt.asIntN(bits, integer) : BigInt.asUintN(bits, integer)) === integer ? integer : undefined;
}

export function bufferOf(bytes: Uint8Array): Buffer {
  return Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
}
