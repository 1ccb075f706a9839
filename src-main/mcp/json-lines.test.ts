import fc from 'fast-check';
import { expect, test } from 'vitest';
import { JsonLines } from './json-lines';

function linesOf(text: string, mostBytes: number, size: number) {
  const [reader, bytes] = [new JsonLines(mostBytes), Buffer.from(text)];
  const chunks = Array.from({ length: Math.ceil(bytes.length / size) }, (_, at) =>
    bytes.subarray(at * size, (at + 1) * size),
  );
  return chunks.flatMap((chunk) => reader.add(chunk));
}

const size = fc.integer({ min: 1, max: 40 });

test('lines are the same however they are cut up, with a byte order mark, CRLF and blank lines', () => {
  fc.assert(
    fc.property(fc.array(fc.json({ stringUnit: 'binary' })), size, (texts, cut) => {
      const lines = linesOf(`\uFEFF${texts.map((text) => `${text}\r\n\r\n`).join('')}`, 1e6, cut);
      expect(lines).toEqual(texts.map((text) => ({ text: `${text}\r` })));
    }),
    { seed: 12, numRuns: 50 },
  );
});

test('a line that is too long keeps its own id, wherever that stands, and the next is whole', () => {
  const id = fc.oneof(fc.nat(), fc.string({ unit: fc.constantFrom('"', '\\', '{', ']', 'é', 'a') }));
  fc.assert(
    fc.property(id, fc.jsonValue({ stringUnit: 'binary' }), size, (own, inner, cut) => {
      const line = JSON.stringify({ method: 'm', params: { id: 'decoy', inner, text: '\\"}]'.repeat(9) }, id: own });
      expect(linesOf(`${line}\n{}\n`, 30, cut)).toEqual([
        { outline: { method: 'm', params: {}, id: own } },
        { text: '{}' },
      ]);
    }),
    { seed: 12 },
  );
});
