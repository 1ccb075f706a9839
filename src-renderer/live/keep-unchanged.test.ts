import fc from 'fast-check';
import { expect, test } from 'vitest';
import { keepUnchanged } from './keep-unchanged';

test('the result equals the new value, and is the old one if they are equal', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 3 },
      fc.constantFrom(0, 1, null, undefined),
      fc.array(tie('value'), { maxLength: 2 }),
      fc.dictionary(fc.constantFrom('a', 'b'), tie('value'), { noNullPrototype: true }),
    ),
  }));
  fc.assert(
    fc.property(value, value, (previous, next) => {
      expect(keepUnchanged(previous, structuredClone(next))).toStrictEqual(next);
      expect(keepUnchanged(previous, structuredClone(previous))).toBe(previous);
    }),
    { seed: 1, numRuns: 500 },
  );
});
