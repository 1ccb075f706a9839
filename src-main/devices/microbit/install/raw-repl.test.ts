import fc from 'fast-check';
import { expect, test } from 'vitest';
import { writeStatements } from './raw-repl';

test("any file becomes whole statements that fit in a V1's buffer", () => {
  const byte = fc.oneof(fc.constantFrom(...Buffer.from("\\'x0\n")), fc.integer({ min: 0, max: 255 }));
  fc.assert(
    fc.property(fc.array(byte, { maxLength: 400, size: 'max' }), (bytes) => {
      const decoded = writeStatements(Buffer.from(bytes)).map((statement) => {
        expect(statement.length).toBeLessThan(63);
        expect(statement).toMatch(/^w\(b'([^'\\]|\\x[\da-f]{2})+'\)$/);
        return statement.slice(4, -2).replaceAll(/\\x(..)/g, (_, hex) => String.fromCharCode(Number.parseInt(hex, 16)));
      });
      expect([...Buffer.from(decoded.join(''), 'latin1')]).toEqual(bytes);
    }),
    { seed: 1, numRuns: 300 },
  );
});
