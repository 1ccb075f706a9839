import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { readWithDotenv, type Wanted } from './dotenv';

const WANTED: Wanted = { names: /^(HOST|KEY|SPEED)$/, address: { HOST: 'usual' }, secrets: ['KEY'] };

function setUp(homeText: string, nearText?: string | Buffer) {
  const folder = mkdtempSync(join(tmpdir(), 'dotenv-'));
  const warnings = vi.spyOn(console, 'error').mockImplementation(() => {});
  onTestFinished(() => {
    warnings.mockRestore();
    return rmSync(folder, { recursive: true });
  });
  const [ROBOT_HOME, file] = [join(folder, 'home'), join(folder, '.env')];
  mkdirSync(ROBOT_HOME);
  writeFileSync(join(ROBOT_HOME, '.env'), homeText);
  if (nearText) writeFileSync(file, nearText);
  const find = (env = {}) => readWithDotenv(WANTED, { ROBOT_HOME, ...env }, folder);
  return { file, warnings, find, read: (env = {}) => ({ ...env, ...find(env).variables }) };
}

test('the environment wins, then the working folder, and a blank hides nothing', () => {
  const { read } = setUp('HOST=home\nKEY=home\nSPEED=20', 'KEY=near\nSPEED=\nNODE_OPTIONS=--inspect');
  expect(read({ HOST: 'given', KEY: ' ' })).toEqual({ HOST: 'given', KEY: 'near', SPEED: '20' });
});

test.each([
  ['\ufeff\r\nSPEED = 20 \r\n'],
  ['export speed="20" # slow'],
  [Buffer.from('\ufeffSPEED=20\r\n', 'utf16le')],
  [Buffer.from('\ufeffSPEED=20\r\n', 'utf16le').swap16()],
])('a file is read as people save it (%#)', (text) => {
  expect(setUp('', text).read()).toEqual({ SPEED: '20' });
});

test.each([
  ['HOST=mine', 'HOST=other', {}, undefined],
  ['', 'HOST=other', {}, undefined],
  ['HOST=mine', 'HOST=mine', {}, 'secret'],
  ['', 'HOST=usual', {}, 'secret'],
  ['', 'HOST=other', { HOST: 'given' }, 'secret'],
])("the home's secret, with %j there, %j here and %j", (home, near, env, key) => {
  const { read, warnings } = setUp(`KEY=secret\n${home}`, near);
  expect(read(env).KEY).toBe(key);
  expect(warnings).toHaveBeenCalledTimes(key ? 0 : 1);
});

test.each([
  ['', 'HOST=other', undefined],
  ['HOST=mine', 'HOST=usual', undefined],
  ['', 'HOST=other\nKEY=near', 'near'],
  ['', 'HOST=usual', 'secret'],
  ['HOST=mine', 'HOST=mine\nKEY=near', 'secret'],
  ['HOST=mine', 'SPEED=1', 'secret'],
])("the environment's secret, with %j in the home and %j here", (home, near, key) => {
  expect(setUp(home, near).read({ KEY: 'secret' }).KEY).toBe(key);
});

test.skipIf(process.platform === 'win32')('a file that is there but cannot be read is a problem', () => {
  const { find, file } = setUp('SPEED=20');
  expect(find().problem).toBeUndefined();
  symlinkSync(file, file);
  expect(find().problem).toMatch(/\.env cannot be read/);
});

test.skipIf(process.platform === 'win32')('a pipe is not waited for', () => {
  const { read, file, warnings } = setUp('SPEED=20');
  execFileSync('mkfifo', [file]);
  expect(read()).toEqual({ SPEED: '20' });
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining('not a plain file'));
});

test('a huge file is passed over, and says so', () => {
  const { read, warnings } = setUp('', 'SPEED=90\n'.repeat(20_000));
  expect(read()).toEqual({});
  expect(warnings).toHaveBeenCalledWith(expect.stringContaining('over 100000 bytes'));
});
