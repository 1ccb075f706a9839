import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DEVICE_NAMES } from '#shared/catalog';
import { ERROR_CODES, formatError, RobotError } from '#shared/errors';
import type { LiveState } from '#shared/live-state';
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

const onNxt = (connection: string, program: string | null = null) =>
  ({ nxt: { connection, status: { kind: 'live', brick: { program, info: { free_flash_bytes: 1 } } } } }) as LiveState;

test.each([
  ['ACCESS_DENIED', 'ev3_connect', onNxt('usb'), /refused the login/],
  ['ACCESS_DENIED', 'ev3_home_joint', onNxt('usb'), /^As written/],
  ['NO_SPACE', 'ev3_jog', onNxt('usb'), /^As written/],
  ['BRICK_CHANGED', 'move_forward', onNxt('usb'), /^As written/],
  ['NO_REFERENCE', 'read_sensor_relative', onNxt('usb'), /no zero/],
  ['NO_REFERENCE', 'ev3_drive_to', onNxt('usb'), /new origin/],
  ['NO_REFERENCE', 'run_motors', onNxt('usb'), /not been homed/],
  ['SENSOR_ERROR', 'read_sensor', onNxt('usb'), /cable/],
  ['SENSOR_ERROR', 'read_sensor', onNxt('sim'), /simulated robot/],
  ['SENSOR_ERROR', 'read_sensor', onNxt('usb', 'a.rxe'), /program on the brick/],
])('%s of %s names its own cause', (code, tool, state, expected) => {
  expect(explainError({ code, message: 'As written.' }, { tool, state })).toMatch(expected);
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
