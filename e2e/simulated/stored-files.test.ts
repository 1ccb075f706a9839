// What release 0.1 stores. Every later release must open these very texts.
import { expect, test } from 'vitest';
import { parseActivity } from '#shared/activity';
import { ActivityFiles } from '#main/hub/activity-files';
import { memoryStore } from '#main/platform/store';
import { expectFailure } from '../driver/expectations.suite';
import { createHubRig } from '../support/rig';
import { watchAs } from '../support/watch';

const LOG = '20261225-120000-abcdef';
const VERSION_1 = {
  'activity/1.jsonl':
    '\n{"version":1,"id":"0a1b2c3d-1","startedAt":1798200000000,"caller":"host","action":"play_tone","detail":"","outcome":"ok","note":"n","durationMs":3}',
  'drafts.json': '{"version":1,"drafts":{"mine":{"text":"def run(","base":""}}}',
  [`behavior-runs/${LOG}.json`]: `{"version":1,"ok":true,"run_id":"${LOG}","name":"mine","state":"completed","elapsed_seconds":1,"result":7,"output":"","events":[{"operation":"play_tone","result":{"ok":true}}]}`,
  'settings.json':
    '{\n"version": 1,\n"connection": "sim:open",\n"powerCap": 30,\n"maxRunSeconds": 20,\n"hostsReadOnly": true,\n"toolsets": "nxt-core",\n"http": {"enabled": true, "port": 9, "token": "t"}\n}\n',
  'bricks/0253494D0001.json':
    '{"version":1,"sensors":{"4":"ultrasonic"},"zeros":{"4:ultrasonic":100},"profile":{"left_port":"C","right_port":"B","left_reversed":false,"right_reversed":true,"wheel_diameter_mm":43.2,"track_width_mm":110,"gear_ratio":1}}',
  'rescue/0253494D0001/612e747874.json': '{"version":1,"name":"a.txt","base64":"a2VwdA=="}',
  [`logs/${LOG}.json`]: `{"version":1,"job_id":"${LOG}","state":"completed","sample_count":1,"error":null,"channels":["motor:A"],"startedAt":"2026-12-25T12:00:00.000Z","simulated":false}`,
  [`logs/${LOG}.csv`]: 'elapsed_ms,motor:A\r\n0,7\r\n',
};

async function hubWith(files: Record<string, string>) {
  const store = memoryStore();
  for (const [name, text] of Object.entries(files)) await store.write(name, text);
  return createHubRig({}, { store });
}

test('version 1 of every format opens whole', async () => {
  const rig = await hubWith(VERSION_1);
  const { call, client } = rig.join('the window', {}, 'person');
  expect(parseActivity((await new ActivityFiles(rig.clock, rig.store).read(0)) ?? '')).toEqual([
    {
      id: '0a1b2c3d-1',
      startedAt: 1798200000000,
      caller: 'host',
      action: 'play_tone',
      detail: '',
      outcome: 'ok',
      note: 'n',
      durationMs: 3,
    },
  ]);
  expect(await call('editor_drafts')).toEqual({ drafts: { mine: { text: 'def run(', base: '' } } });
  expect(await call('behavior_status')).toMatchObject({ run_id: LOG, result: 7, events: [{ operation: 'play_tone' }] });
  expect(await call('run_motor', { port: 'A', power: 90 })).toMatchObject({ power: 30, stops_after_seconds: 20 });
  expect(await call('get_robot_profile')).toMatchObject({
    left_port: 'C',
    right_reversed: true,
    wheel_diameter_mm: 43.2,
    sensors: '4:ultrasonic',
  });
  expect((await call('read_sensor_relative', { port: 4, sensor_type: 'ultrasonic' })).value).toBe(92);
  expect((await call('read_file', { name: 'a.txt' })).content).toBe('kept');
  expect(await call('log_export', { job_id: LOG })).toMatchObject({
    content: 'elapsed_ms,motor:A\r\n0,7\r\n',
    sample_count: 1,
  });
  expect((await watchAs(rig, client)).state().settings).toMatchObject({
    hostsReadOnly: true,
    toolsets: 'nxt-core',
    http: { enabled: true, port: 9, token: 't' },
  });
});

test.each(['{"version":1,"at":"2026-12-25T12:00:00.000Z"}', '', 'damaged'])(
  'the latch file %j means stopped',
  async (text) => {
    expect((await hubWith({ 'stop-latch.json': text })).hub.isLatched).toBe(true);
  },
);

test.each([
  ['{"powerCap": 30,', /settings\.json is damaged/],
  ['{"version": 1, "hostsReadOnly": true,', /is damaged/],
  ['', /it is blank/],
  ['\r\n', /it is blank/],
  ['\0\0\0\0', /is damaged/],
  ['null', /is damaged/],
  ['{"powerCap": 300}', /powerCap/],
  ['{"http": {"enabled": true, "port": 9}}', /http\.token/],
  ['{"version": 2}', /newer release/],
  ['{"version": 0}', /version/],
  ['{"version": "2"}', /version/],
])('the settings %j make hosts read-only, block no stop, and are left for repair', async (text, message) => {
  const { join, store, hub } = await hubWith({ 'settings.json': text });
  const { call } = join('host', { NXT_CONNECTION: 'sim' });
  await expectFailure(call('run_motor', { port: 'A', power: 90 }), 'STORAGE_ERROR', message);
  await expectFailure(hub.setLimits(join('the person', {}, 'person').client, { powerCap: 50 }), 'STORAGE_ERROR');
  await expectFailure(call('write_file', { name: 'a.txt', content: 'x' }), 'STORAGE_ERROR', message);
  expect((await call('motor_state', { port: 'A' })).running).toBe(false);
  expect((await call('emergency_stop')).ok).toBe(true);
  expect((await call('stop_motor', { port: 'A', brake: true })).ok).toBe(true);
  expect(await store.read('settings.json')).toBe(text);
  await store.write('settings.json', '{"powerCap": 30}');
  expect((await call('run_motor', { port: 'A', power: 90 })).power).toBe(30);
});

test('settings that this release does not know are kept', async () => {
  const { join, store, hub } = await hubWith({ 'settings.json': '{"theme":"dark"}' });
  await hub.setLimits(join('the person', {}, 'person').client, { powerCap: 50 });
  expect(JSON.parse((await store.read('settings.json')) ?? '')).toMatchObject({
    version: 1,
    theme: 'dark',
    powerCap: 50,
  });
});
