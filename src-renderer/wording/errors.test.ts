import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEVICE_NAMES } from '#shared/catalog';
import { ERROR_CODES, formatError, RobotError } from '#shared/errors';
import { explainError, explainFormatted } from './errors';

const FOR_MODELS = /the person|\bcall\b|\w_\w/i;

test("the window's own words name no tool, argument or variable", () => {
  for (const code of Object.keys(ERROR_CODES))
    for (const device of DEVICE_NAMES)
      expect(explainError({ code, message: 'A cause.' }, { device }), code).not.toMatch(FOR_MODELS);
});

test.each([
  ['play_tone', { frequency_hz: 5 }, 'The frequency must be a whole number from 200 to 14000.'],
  ['ev3_connect', { address: 'a b', user: 'robot', password: 'x' }, /^That is not an address/],
  ['ev3_connect', { address: 'localhost', user: 'robot', password: '' }, /type the password/],
  ['play_music', { notes: ['H'] }, 'As written.'],
])('a refused argument of %s is put in plain words', (tool, args, expected) => {
  expect(explainError({ code: 'INVALID_ARGUMENT', message: 'As written.' }, { tool, args })).toMatch(expected);
});

test('where an old file is kept is still said when the link breaks', () => {
  const error = { code: 'DISCONNECTED', message: 'The old a.txt is safe in a folder.' };
  expect(explainError(error, { tool: 'upload_file', args: { overwrite: true } })).toBe(error.message);
  expect(explainError(error, { tool: 'microbit_install' })).toBe(error.message);
});

test('an error inside a result is known by its code, and other text is left alone', () => {
  fc.assert(
    fc.property(fc.stringMatching(/^[a-z :.\n]*$/), (text) => {
      expect(explainFormatted(text, {})).toBe(text);
      expect(explainFormatted(`sim: ${formatError(new RobotError('STOP_LATCHED', text))}`, {})).toMatch(
        /^sim: STOP is pressed\..*press Release\.$/,
      );
    }),
    { seed: 1 },
  );
});
