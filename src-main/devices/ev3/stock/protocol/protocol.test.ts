import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toBrickPath } from '../files';
import { toScreenLines } from '../screen';
import * as op from './operations';
import { decodePacket, directBody, encodePacket, PacketReader } from './packets';
import { decodeParameter, encodeParameter } from './parameters';
import { timedRun } from './runs';
import * as system from './system';

const SEEDED = { seed: 18 };
const hex = (bytes: ArrayLike<number>) => Buffer.from(Array.from(bytes)).toString('hex');
const offset = fc.nat(1018);
const parameter = fc.oneof(
  fc.integer({ min: -200, max: 200 }),
  fc.integer({ min: 1 - 2 ** 31 }),
  fc.string(),
  offset.map((global) => ({ global })),
  offset.map((local) => ({ local })),
);
const packet = fc.record({
  counter: fc.nat(65_535),
  type: fc.nat(255),
  body: fc.uint8Array({ maxLength: 1019, size: 'max' }).map((bytes) => Buffer.from(bytes)),
});

function unlessRefused<T>(make: () => T): T | undefined {
  try {
    return make();
  } catch {
    return undefined;
  }
}

test('parameters read back as they were written', () => {
  fc.assert(
    fc.property(fc.array(parameter), (parameters) => {
      const code = Buffer.from(parameters.flatMap(encodeParameter));
      let at = 0;
      for (const expected of parameters) {
        const found = decodeParameter(code, at);
        expect(found.parameter).toEqual(expected);
        at = found.next;
      }
      expect(at).toBe(code.length);
    }),
    SEEDED,
  );
});

test('packets come through any splitting of a stream, and any padding of a report', () => {
  fc.assert(
    fc.property(fc.array(packet, { maxLength: 4 }), fc.integer({ min: 1, max: 1500 }), (packets, piece) => {
      const [stream, reader] = [Buffer.concat(packets.map(encodePacket)), new PacketReader()];
      const read: Buffer[] = [];
      for (let at = 0; at < stream.length; at += piece) read.push(...reader.push(stream.subarray(at, at + piece)));
      const inHex = (one: ReturnType<typeof decodePacket>) => one && { ...one, body: hex(one.body) };
      expect(read.map((one) => inHex(decodePacket(Buffer.concat([one], 1024))))).toEqual(packets.map(inHex));
    }),
    { ...SEEDED, numRuns: 40 },
  );
  expect(() => new PacketReader().push(Buffer.from('SSH-2.0'))).toThrow(RangeError);
});

test("our byte code is that which LEGO's interpreter was recorded to take", () => {
  const code = (operation: op.Operation<unknown>) => hex(operation.code(0));
  expect([op.count('B'), op.detect(2), op.detect('A'), op.volts, op.isPressed('any')].map(code)).toEqual([
    'b3000160',
    '990500016061',
    '990500106061',
    '810160',
    '83090760',
  ]);
  expect([op.brake(['A', 'B', 'C', 'D']), op.light('green'), op.isRunningIn(op.USER_SLOT)].map(code)).toEqual([
    'a3000f01',
    '821b01',
    '0c160160',
  ]);
  expect(hex(system.create('../a', 5))).toBe('92050000002e2e2f6100');
});

test('a run is encoded only with a power and a speed up to 100, and a time from 1 to 240 ms', () => {
  const number = fc.oneof(fc.integer({ min: -120, max: 260 }), fc.double(), fc.constantFrom(0, 200, 2 ** 32));
  fc.assert(
    fc.property(number, fc.option(number, { nil: undefined }), number, (power, speed, ms) => {
      const percents = [power, speed ?? 0];
      const isWhole = [...percents, ms].every(Number.isInteger);
      const isSafe = isWhole && percents.every((percent) => Math.abs(percent) <= 100) && ms >= 1 && ms <= 240;
      expect(unlessRefused(() => timedRun({ port: 'C', power, speed, ms })) !== undefined).toBe(isSafe);
    }),
    { ...SEEDED, numRuns: 3000 },
  );
});

test('what would hang the brick, or run on as code, cannot be encoded', () => {
  const refused = [
    () => directBody(op.together([])),
    () => directBody(op.leftOver),
    () => directBody(op.together(Array.from({ length: 32 }, () => op.values(1)))),
    () => op.tone(50, 440, 0),
    () => op.showLines(['a\0\x60']),
    () => op.values(5),
    () => system.remove('../prjs/'.padEnd(60, 'a')),
  ];
  for (const encode of refused) expect(encode).toThrow(RangeError);
});

test('any text fits the screen or is refused, and loses no letter', () => {
  expect(toScreenLines('Grüße\r\n\r\nthe quick brown fox jumps over 🐕')).toEqual([
    'Gru?e',
    '',
    'the quick brown fox',
    'jumps over ?',
  ]);
  fc.assert(
    fc.property(fc.string({ maxLength: 110, size: 'max' }), (text) => {
      const lines = toScreenLines(text);
      expect(lines.filter((line) => line.length > op.SCREEN.columns)).toEqual([]);
      expect(lines.join('').replaceAll(' ', '')).toBe(text.replaceAll(' ', ''));
    }),
    SEEDED,
  );
  expect(() => toScreenLines('a\n'.repeat(12))).toThrow(/12 lines/);
});

test('no path leads out of the projects', () => {
  expect(['', '/', ' A b\\c.rbf ', '../prjs/a/'].map(toBrickPath)).toEqual([
    '../prjs/',
    '../prjs/',
    '../prjs/A b/c.rbf',
    '../prjs/a/',
  ]);
  const path = fc
    .array(fc.constantFrom('..', '.', '/', '\\', 'a', '../prjs', ' ', '\0'))
    .map((parts) => parts.join(''));
  fc.assert(
    fc.property(path, (given) => {
      expect(unlessRefused(() => toBrickPath(given)) ?? '../prjs/').toMatch(/^\.\.\/prjs(?!.*\/[./])[ -~]+$/);
    }),
    { ...SEEDED, numRuns: 500 },
  );
});
