import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TOOLS } from './catalog';
import { assertPlainJson, DEEPEST_NESTING } from './plain-json';
import { parseArguments } from './tools/arguments';

const nested = (depth: number) => JSON.parse(`${'['.repeat(depth)}${']'.repeat(depth)}`);

test('what is accepted comes through JSON unchanged, and only numbers that would not are refused', () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.double(),
      fc.constant(Infinity),
      fc.string(),
      fc.array(tie('value'), { maxLength: 3 }),
    ),
  }));
  fc.assert(
    fc.property(value, (given) => {
      const isAccepted = (() => {
        try {
          assertPlainJson({ given });
          return true;
        } catch {
          return false;
        }
      })();
      expect(isAccepted).toBe(
        !JSON.stringify(given)
          .replaceAll(/"(\\.|[^"])*"/g, '')
          .includes('null'),
      );
    }),
    { seed: 12 },
  );
});

test('nesting is refused from its limit on', () => {
  expect(() => assertPlainJson({ a: nested(DEEPEST_NESTING - 1) })).not.toThrow();
  expect(() => assertPlainJson({ a: nested(DEEPEST_NESTING) })).toThrow(/"a", the nesting is over 32/);
});

test.each([
  [{ ports: ['A'], powers: [Infinity] }, /"powers", a number is too large/],
  [{ ports: ['A'], powers: '[1e999]' }, /"powers", a number is too large/],
  [{ ports: ['A'], powers: ['9'.repeat(400)] }, /"powers", a number is too large/],
  [{ ports: nested(100_000), powers: [1] }, /"ports", the nesting/],
  [{ ports: JSON.stringify(nested(1500)), powers: [1] }, /"ports", the nesting/],
])('a tool refuses them too, also as text (%#)', (args, message) => {
  expect(() => parseArguments('run_motors', TOOLS.run_motors, args)).toThrow(message);
});
