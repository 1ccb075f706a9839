import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { memoryStore } from '#main/platform/store';
import { chooseKey, readEndpoint } from './endpoint';
import { openHistory } from './history';
import { attachedServers } from './servers';

const LOCAL = 'http://127.0.0.1:1234/v1';

function fileWith(name: string, text: string) {
  const folder = mkdtempSync(join(tmpdir(), 'chat-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), text);
  return join(folder, name);
}

test('each service gets its own key, or else the other', () => {
  const both = { HF_TOKEN: 'hf', OPENAI_API_KEY: 'sk' };
  expect(chooseKey(both, { isHuggingFace: true })?.value).toBe('hf');
  expect(chooseKey(both, { isHuggingFace: false })?.value).toBe('sk');
  expect(chooseKey({ ...both, HF_TOKEN: ' ' }, { isHuggingFace: true })?.value).toBe('sk');
  expect(() => chooseKey({}, { isHuggingFace: true })).toThrow(/^No key is set.*HF_TOKEN.*LM Studio/);
  expect(() => chooseKey({ HF_TOKEN: 'hf_…' }, { isHuggingFace: true })).toThrow(/^HF_TOKEN has .*Copy the key again/);
});

test("the default is Hugging Face's router, which needs a key", () => {
  expect(readEndpoint({ HF_TOKEN: 'hf', OPENAI_API_KEY: 'sk', OPENAI_BASE_URL: ' ' })).toMatchObject({
    baseUrl: 'https://router.huggingface.co/v1',
    key: { variable: 'HF_TOKEN' },
  });
  expect(() => readEndpoint({})).toThrow(/^No key is set/);
});

test.each([LOCAL, ` ${LOCAL}/ `, `${LOCAL}/chat/completions`, 'HTTP://127.0.0.1:1234/v1'])('%j is the base', (text) => {
  expect(readEndpoint({ OPENAI_BASE_URL: text, OPENAI_MODEL: '' })).toEqual({
    baseUrl: LOCAL,
    model: 'meta-llama/Llama-3.3-70B-Instruct',
  });
});

test('flags win over variables, and a bad address is refused', () => {
  const env = { OPENAI_BASE_URL: 'http://127.0.0.1:8080', OPENAI_MODEL: 'a' };
  expect(readEndpoint(env, { baseUrl: LOCAL, model: 'b' })).toMatchObject({ baseUrl: LOCAL, model: 'b' });
  expect(() => readEndpoint({ OPENAI_BASE_URL: 'localhost:1234' })).toThrow(/no web address/);
  expect(() => readEndpoint({ OPENAI_BASE_URL: 'http://me:pw@127.0.0.1/v1' })).toThrow(/login.*OPENAI_API_KEY/);
});

test('USE_UV picks how a Python server starts, and no secret of ours goes along', () => {
  const script = fileWith('My Server.PY', '');
  const secrets = { HF_TOKEN: 'a', OPENAI_API_KEY: 'b', EV3_PASSWORD: 'c', EV3_SSH_KEY_PASSPHRASE: 'd' };
  expect(attachedServers(script, { USE_UV: '1', ...secrets })).toEqual([
    { label: script, address: { command: 'uv', args: ['run', script], env: { USE_UV: '1' } } },
  ]);
  const python = [{ address: { command: expect.stringMatching(/^python/), args: [script] } }];
  expect(attachedServers(script, { USE_UV: 'False' })).toMatchObject(python);
  expect(attachedServers(script, { PATH: join(script, '..') })).toMatchObject(python);
  expect(() => attachedServers(script, { USE_UV: 'maybe' })).toThrow(/USE_UV is "maybe"/);
  expect(() => attachedServers(`${script}.py`, {})).toThrow(/There is no file/);
});

test.each([
  ['{"mcpServers": {"a": {"args": []}}}', /mcpServers.a needs a "command"/],
  ['{"servers": {}}', /mcpServers is missing/],
  ['{', /Cannot use .*servers.json .*Write it as/],
])('the server file %s is refused', (text, message) => {
  expect(() => attachedServers(fileWith('servers.json', text), {})).toThrow(message);
});

test('a history of version 1 is read, and a damaged one is reported and kept', async () => {
  const store = memoryStore();
  const warnings: string[] = [];
  await store.write('chat-history.json', '{ "version": 1, "lines": ["turn left", "move forward"] }');
  expect((await openHistory(store, (text) => warnings.push(text))).lines).toEqual(['turn left', 'move forward']);
  await store.write('chat-history.json', '{ "lines": 3 }');
  await (await openHistory(store, (text) => warnings.push(text))).save(['beep']);
  expect(warnings).toEqual([expect.stringMatching(/chat-history.json is damaged/)]);
  expect(await store.read('chat-history.json')).toBe('{ "lines": 3 }');
});
