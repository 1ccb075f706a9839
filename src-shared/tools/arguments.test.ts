import fc from 'fast-check';
import { expect, test } from 'vitest';
import { TOOLS, TOOLSETS } from '../catalog';
import { RobotError } from '../errors';
import { parseArguments } from './arguments';
import type { ToolDefinition } from './definition';
import { inputSchemaOf } from './json-schema';

const parse = (name: keyof typeof TOOLS, raw: unknown) => parseArguments(name, TOOLS[name] as ToolDefinition, raw);

test('takes what hosts really send', () => {
  expect(
    parse('run_motors', {
      ports: '["b", "C"]',
      powers: ['40', ' -40 '],
      regulated: 'False',
      stall_timeout_seconds: null,
    }),
  ).toEqual({
    ports: ['B', 'C'],
    powers: [40, -40],
    regulated: false,
    stall_timeout_seconds: 1,
  });
  expect(parse('emergency_stop', undefined)).toEqual({});
});

test('leaves text as it is', () => {
  expect(parse('write_file', { name: 'A.txt', content: ' 40 ' })).toMatchObject({ name: 'A.txt', content: ' 40 ' });
});

test.each([
  [{ port: 'B', power: '' }, 'power must be a number from -100 to 100, but is "".'],
  [{ port: 'B', power: '0x10' }, 'power must be a number from -100 to 100, but is "0x10".'],
  [{ port: 'B', power: true }, 'power must be a number from -100 to 100, but is true.'],
  [{ port: 'B', power: 0 }, 'power cannot be 0 (use stop_motors to stop), but is 0.'],
  [{ port: 'B', power: 1, regulated: 'no' }, 'regulated must be true or false, but is "no".'],
  [{ power: 101 }, 'port is missing: give one of A, B, C. power must be a number from -100 to 100, but is 101.'],
  [
    { port: 'B', power: 1, timeout: 3 },
    'run_motor has no argument "timeout". Use: port, power, regulated, stall_timeout_seconds.',
  ],
  [
    JSON.parse('{"__proto__": 1}'),
    'run_motor has no argument "__proto__". Use: port, power, regulated, stall_timeout_seconds.',
  ],
  [[], 'The arguments of run_motor must be a JSON object, but are [].'],
])('refuses %j', (raw, message) => {
  expect(() => parse('run_motor', raw)).toThrow(new RobotError('INVALID_ARGUMENT', message));
});

test('refuses a port that is named twice, in any case', () => {
  expect(() => parse('stop_motors', { ports: ['b', 'B'] })).toThrow(/each port once/);
});

test('a value as a string means the same as the value', () => {
  const args = fc.record({
    port: fc.constantFrom('A', 'B', 'C'),
    power: fc.integer({ min: 1, max: 100 }),
    degrees: fc.integer({ min: 1, max: 1e6 }),
    brake: fc.boolean(),
    timeout_seconds: fc.double({ min: 0.01, max: 300, noNaN: true }),
  });
  fc.assert(
    fc.property(args, (given) => {
      const asText = Object.fromEntries(
        Object.entries(given).map(([name, value]) => [name, String(value).toLowerCase()]),
      );
      expect(parse('move_motor_relative', asText)).toEqual(parse('move_motor_relative', given));
    }),
    { seed: 1 },
  );
});

test('any JSON is either accepted or refused with a readable INVALID_ARGUMENT', () => {
  const calls = fc.constantFrom(...TOOLSETS.all).chain((name) => {
    const names = fc.constantFrom('other', ...Object.keys(inputSchemaOf(TOOLS[name]).properties ?? {}));
    return fc.tuple(fc.constant(name), fc.dictionary(names, fc.jsonValue({ maxDepth: 2 })));
  });
  fc.assert(
    fc.property(calls, ([name, raw]) => {
      let refusal = { code: 'INVALID_ARGUMENT', message: '' };
      try {
        parse(name, raw);
      } catch (error) {
        refusal = error as RobotError;
      }
      expect([refusal.code, /undefined|\[object/.test(refusal.message)]).toEqual(['INVALID_ARGUMENT', false]);
    }),
    { seed: 1, numRuns: 1500 },
  );
});
