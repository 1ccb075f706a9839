import fc from 'fast-check';
import { expect, test } from 'vitest';
import * as z from 'zod';
import { geometryFields } from '#shared/robot/profile';
import { readNumber, ruleOf } from './read-number';

const RULES = {
  position: ruleOf(z.int().min(-1_000_000).max(1_000_000), '°'),
  wheel: ruleOf(geometryFields.wheel_diameter_mm, 'mm'),
  ratio: ruleOf(geometryFields.gear_ratio),
  any: {},
};

test.each([
  ['ratio', '.5', 0.5],
  ['ratio', '0,125', 0.125],
  ['ratio', '1.667', 1.667],
  ['wheel', '43,2', 43.2],
  ['wheel', ' 43.2 MM ', 43.2],
  ['wheel', '56.', 56],
  ['position', '−90°', -90],
  ['position', '-0', 0],
  ['position', '+12.0', 12],
  ['any', '1.50e-3', 0.0015],
  ['any', '1.500', 1.5],
  ['position', '12.5', 'Type a whole number.'],
  ['position', '1,000', 'If you mean 1000, type that.'],
  ['position', '1.000', 'If you mean 1000, type that.'],
  ['position', '1 000', 'Type one whole number.'],
  ['position', '0x10', 'Type one whole number.'],
  ['position', '', 'Type one whole number.'],
  ['ratio', '1,000', 'Type 1000 or 1.'],
  ['ratio', '3:1', 'Type one number, such as 12.5.'],
  ['ratio', '1/3', 'Type one number, such as 12.5.'],
  ['ratio', '1½', 'Type one number, such as 12.5.'],
  ['wheel', '5.6 cm', 'Type one number, such as 12.5.'],
  ['wheel', '-56', 'Use 5 to 500.'],
  ['any', '1e999', 'Type one number, such as 12.5.'],
] as const)('as a %s, "%s" gives %s', (rule, text, expected) => {
  const { value, problem } = readNumber(text, RULES[rule]);
  expect(value ?? problem).toBe(expected);
});

test('any number is read back as it is shown', () => {
  fc.assert(
    fc.property(fc.double({ noNaN: true, noDefaultInfinity: true }), (value) => {
      expect(readNumber(String(value), {})).toEqual({ value: value + 0 });
    }),
    { seed: 1 },
  );
});

test('a number that is taken suits its tool, and no character of it was dropped', () => {
  fc.assert(
    fc.property(fc.string({ unit: fc.constantFrom(...'0123456789.,-:/ x'.split('')), maxLength: 5 }), (text) => {
      const { value } = readNumber(text, RULES.ratio);
      fc.pre(value !== undefined);
      expect(geometryFields.gear_ratio.parse(value)).toBe(Number(text.replace(',', '.')));
    }),
    { seed: 1, numRuns: 300 },
  );
});
