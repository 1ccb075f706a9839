// The chat on a real pty, from util-linux's `script`.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CHAT, startChat } from '../support/chat-process';
import type { Sandbox } from '../support/sandbox';
import { calls, neverAnswers, says, scriptedModel, type ScriptedModel } from '../support/scripted-model';
import { createSandbox, SOON } from '../support/vitest-sandbox';

const KEYS = { up: '\x1b[A', left: '\x1b[D', backspace: '\x7f', ctrlC: '\x03', ctrlD: '\x04' };
const PROMPT = /you> /;

async function atTerminal(sandbox: Sandbox, model: ScriptedModel) {
  const line = `stty cols 100 rows 30; exec ${CHAT.map((word) => `'${word}'`).join(' ')}`;
  const chat = startChat(sandbox, model, ['script', '-qefc', line, '/dev/null'], { TERM: 'xterm', SHELL: '/bin/sh' });
  await chat.shows(PROMPT);
  return { ...chat, type: (keys: string) => chat.child.stdin.write(keys) };
}

const userLines = ({ requests }: ScriptedModel) => requests.map(({ messages }) => messages.at(-1)?.content);

test('a line can be edited, and the up arrow brings it back in the next chat', async () => {
  const sandbox = createSandbox();
  const model = await scriptedModel(says('Hello.'), says('Again.'));
  const first = await atTerminal(sandbox, model);
  first.type(`helxo${KEYS.left}${KEYS.backspace}l\r`);
  await first.shows(/Hello\..*you> /s);
  first.type(KEYS.ctrlD);
  expect((await first.finished).code).toBe(0);
  const saved = JSON.parse(readFileSync(join(sandbox.home, 'chat-history.json'), 'utf8'));
  expect(saved).toEqual({ version: 1, lines: ['hello'] });

  const second = await atTerminal(sandbox, model);
  second.type(`${KEYS.up}\r`);
  await second.shows(/Again\..*you> /s);
  second.type('/exit\r');
  expect((await second.finished).code).toBe(0);
  expect(userLines(model)).toEqual(['hello', 'hello']);
});

test('Ctrl-C stops the motors during a move, during a reply and at the prompt, and the chat goes on', async () => {
  const sandbox = createSandbox();
  const { call } = await sandbox.stdio();
  const isRunning = async () => (await call('motor_state', { port: 'B' })).running;
  const drive = calls(['drive_distance', { distance_cm: 100, power: 10 }]);
  const run = calls(['run_motor', { port: 'B', power: 20 }]);
  const model = await scriptedModel(drive, run, neverAnswers, run, says('It runs.'), drive);
  const chat = await atTerminal(sandbox, model);
  const stopBy = async (keys: string, afterRequests: number) => {
    await expect.poll(isRunning, SOON).toBe(true);
    await expect.poll(() => model.requests.length, SOON).toBe(afterRequests);
    chat.type(keys);
    await chat.shows(/The simulated NXT is stopped.*you> /s);
    expect(await isRunning()).toBe(false);
  };

  chat.type('drive\r');
  await stopBy(`typed ahead\rhalf a li${KEYS.ctrlC}`, 1);
  chat.type('run\r');
  await stopBy(KEYS.ctrlC, 3);
  chat.type('run again\r');
  await chat.shows(/It runs\..*you> /s);
  await stopBy(KEYS.ctrlC, 5);
  chat.type('drive again\r');
  await stopBy('Stop!\r', 6);

  chat.type(KEYS.ctrlC);
  await chat.shows(/again to leave.*you> /s);
  chat.type(KEYS.ctrlC);
  expect((await chat.finished).code).toBe(0);
  const asked = model.requests.at(-1)?.messages.flatMap(({ role, content }) => (role === 'user' ? content : []));
  expect(asked).toEqual(['drive', 'run', 'run again', 'drive again']);
});

test('closing the terminal stops the motors', async () => {
  const sandbox = createSandbox();
  const { call } = await sandbox.stdio();
  const isRunning = async () => (await call('motor_state', { port: 'B' })).running;
  const chat = await atTerminal(
    sandbox,
    await scriptedModel(calls(['run_motor', { port: 'B', power: 20 }]), says('On.')),
  );
  chat.type('run\r');
  await chat.shows(/On\..*you> /s);
  expect(await isRunning()).toBe(true);
  chat.child.kill('SIGKILL');
  await expect.poll(isRunning, SOON).toBe(false);
});
