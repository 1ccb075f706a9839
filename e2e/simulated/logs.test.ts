import { readFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import type { DeviceName } from '#shared/catalog';
import { SERIES_COLORS } from '#shared/channels';
import { RobotError } from '#shared/errors';
import { WINDOW_NAME } from '#shared/product';
import { memoryStore } from '#main/platform/store';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { createHubRig, createRig } from '../support/rig';
import { simulatorPeer } from '../support/simulator-peer';
import { createSandbox, SOON } from '../support/vitest-sandbox';

const SIMULATED = { NXT_CONNECTION: 'sim:open', MICROBIT_PORT: 'sim' };
const ID = '20260101-120000-000abc';
const OTHER_ID = '20260101-120001-000abc';

/** A hub whose home has these logs of `motor:A` and `battery_mv`. */
async function withLogs(logs: Record<string, string>, summary: object = {}) {
  const store = memoryStore();
  for (const [job_id, csv] of Object.entries(logs)) {
    const saved = { version: 1, job_id, state: 'completed', sample_count: 0, error: null, simulated: false };
    const rest = { channels: ['motor:A', 'battery_mv'], startedAt: '2026-01-01T12:00:00.000Z', ...summary };
    await store.write(`logs/${job_id}.json`, JSON.stringify({ ...saved, ...rest }));
    await store.write(`logs/${job_id}.csv`, csv);
  }
  const rig = await createHubRig({}, { store, defaultEnv: SIMULATED });
  return { ...rig, ...rig.join('host') };
}

const csvOf = (rows: unknown[][]) =>
  `${['elapsed_ms,motor:A,battery_mv', ...rows.map((row) => row.join())].join('\r\n')}\r\n`;

describe('samples go to disk as they come', () => {
  test('a killed hub leaves all but the last second, listed as interrupted', async () => {
    const sandbox = createSandbox();
    const host = await sandbox.stdio('host');
    const { job_id } = await host.call('log_start', { channels: ['motor:A'], interval_ms: 20, duration_seconds: 60 });
    const countNow = async () => (await host.call('log_status', { job_id })).sample_count;
    await expect.poll(countNow, SOON).toBeGreaterThan(100);
    const { pid } = await sandbox.hubStatus();
    const sampled = await countNow();
    process.kill(pid, 'SIGKILL');

    const later = await sandbox.stdio('later');
    const status = await later.call('log_status', { job_id });
    expect(status).toMatchObject({ state: 'interrupted', error: expect.stringMatching(/last second/) });
    expect(status.sample_count).toBeGreaterThan(sampled - 50);
    expect(readFileSync(status.file ?? '', 'utf8').split('\r\n')).toHaveLength(status.sample_count + 2);
  });

  test.each([10, 1000])('at an interval of %d ms, no row waits half a second for the disk', async (interval_ms) => {
    const { call, clock, store } = await withLogs({});
    const { job_id } = await call('log_start', { channels: ['motor:A'], interval_ms });
    for (let round = 0; round < 8; round++) {
      const { sample_count } = await call('log_status', { job_id });
      await clock.advance(500);
      expect((await store.read(`logs/${job_id}.csv`))?.split('\n').length).toBeGreaterThanOrEqual(sample_count + 2);
    }
  });

  test.each(['30,12', '\0\0\0\0'])('a power cut that leaves %j at the end costs only that', async (end) => {
    const whole = csvOf([
      [0, 1, 8000],
      [10, 2, 8000],
    ]);
    const { call, store, join } = await withLogs({ [ID]: whole + end }, { version: 2, state: 'running' });
    const [listed, status] = await Promise.all([
      join(WINDOW_NAME, {}, 'person').begin('list_logs'),
      call('log_status', { job_id: ID }),
    ]);
    expect([listed.logs[0], status]).toMatchObject([
      { state: 'interrupted' },
      { state: 'interrupted', sample_count: 2 },
    ]);
    expect(await store.read(`logs/${ID}.csv`)).toBe(whole);
  });

  test('a full disk ends the log, keeps its whole rows, and says why', async () => {
    const { call, clock, store, hub } = await withLogs({});
    const outcomes: string[] = [];
    hub.activity.listeners.add(({ outcome }) => void outcomes.push(String(outcome)));
    const { job_id } = await call('log_start', { channels: ['battery_mv'], interval_ms: 20 });
    await clock.advance(1000);
    const full = new RobotError('STORAGE_ERROR', 'No space left on device.');
    const append = store.append.bind(store);
    store.append = (name, text) => append(name, text.slice(0, 6)).then(() => Promise.reject(full));
    store.write = () => Promise.reject(full);
    await clock.advance(1000);
    const status = await call('log_status', { job_id });
    expect(status).toMatchObject({ state: 'interrupted', error: expect.stringMatching(/No space/) });
    expectNear(status.sample_count, 45, 10);
    expect((await call('log_export', { job_id })).content).toMatch(/^elapsed_ms,battery_mv\r\n(\d+,\d{4}\r\n)+$/);
    expect(outcomes).toContain('interrupted');
    await expectFailure(call('log_start', { channels: ['battery_mv'] }), 'STORAGE_ERROR');
  });

  test('a long log is exported in pages', async () => {
    const rows = Array.from({ length: 30_002 }, (_, row) => [row * 10, row, 8000]);
    const { call } = await withLogs({ [ID]: csvOf(rows) });
    const first = await call('log_export', { job_id: ID });
    expect(first).toEqual({
      job_id: ID,
      format: 'csv',
      content: csvOf(rows.slice(0, 30_000)),
      sample_count: 30_002,
      next_offset: 30_000,
    });
    const second = await call('log_export', { job_id: ID, offset: first.next_offset });
    expect([second.content, second.next_offset]).toEqual([csvOf(rows.slice(30_000)), undefined]);
  });

  test('Record, pressed twice, makes one log', async () => {
    const { join, clock } = await withLogs({});
    const { begin, call } = join(WINDOW_NAME, SIMULATED, 'person');
    const [first, second] = await clock.run(Promise.all([0, 1].map(() => begin('record', { channels: ['motor:A'] }))));
    expect(second).toEqual(first);
    expect((await call('list_logs')).logs).toHaveLength(1);
  });
});

describe("any device's channels go in one log", () => {
  async function openLab() {
    const rig = await createRig(simulatorPeer);
    await Promise.all([rig.hub.device('ev3'), rig.hub.device('microbit')]);
    const env = { ...rig.client.env, MICROBIT_PORT: 'sim' };
    return { ...rig, env, ...rig.join('host', env) };
  }

  test('on one clock, in the order asked for, with the simulated ones marked', async () => {
    const { call, begin, clock } = await openLab();
    const asked = ['EV3:position:b', 'motor:B', 'microbit:accel_z', 'pose: x_cm', 'ev3:sensor:4:ultrasonic'];
    const channels = ['ev3:position:B', 'motor:B', 'microbit:accel_z', 'pose:x_cm', 'ev3:sensor:4:US-DIST-CM'];
    const marks = { simulated: true, simulated_channels: [channels[0], channels[2], channels[4]] };
    const { job_id, ...started } = await call('log_start', { channels: asked, interval_ms: 50, duration_seconds: 4 });
    expect(started).toMatchObject({ channels, ...marks });
    await expectFailure(call('ev3_read_sensor', { port: 4, mode: 'US-DIST-IN' }), 'PORT_BUSY', /log_start/);
    await clock.run(
      Promise.all([begin('drive_distance', { distance_cm: 10 }), begin('ev3_drive_distance', { distance_cm: 20 })]),
    );
    await clock.advance(4000);

    const { content, ...exported } = await call('log_export', { job_id });
    const lines = content.trim().split('\r\n');
    expect([lines[0], exported]).toMatchObject([['elapsed_ms', ...channels].join(), marks]);
    expect(lines.at(-1)?.split(',').map(Number)).toEqual(
      [3950, 409, 205, -1000, 10, 80].map((value) => expect.closeTo(value, -0.7)),
    );
    expect(await call('log_summary', { job_id, channels: ['motor:b'] })).not.toHaveProperty('simulated');
    expect(await call('ev3_read_sensor', { port: 4, mode: 'US-DIST-IN' })).toMatchObject({ mode: 'US-DIST-IN' });
  });

  test.each([
    ['ev3:position:E', /ev3:position:A/],
    ['microbit:tilt', /microbit:accel_x/],
    ['pose:z_cm', /pose:x_cm/],
    ['joint:arm', /joint:<name>/],
  ])('%s is refused with the names that there are', async (name, advice) => {
    await expectFailure(
      (await openLab()).call('log_start', { channels: ['motor:A', name] }),
      'INVALID_ARGUMENT',
      advice,
    );
  });

  test('a host reaches no device outside its toolsets, and neither does its script', async () => {
    const { hub, clock, env } = await openLab();
    const devices: DeviceName[] = ['nxt', 'logs', 'behaviors'];
    const host = hub.join({ name: 'host', role: 'host', env, memory: {}, devices });
    for (const client of [host, hub.createActor('script', env, host).client])
      await expectFailure(
        clock.run(hub.call(client, 'log_start', { channels: ['ev3:battery_mv'] })),
        'ACCESS_DENIED',
        /add ev3/,
      );
  });

  test('NetworkTables topics come from the connection of the host', async () => {
    const { call } = await createSandbox().stdio('host', { ROBOT_TOOLSETS: 'networktables,logs' });
    const channels = ['networktables:/Test/level'];
    await expect(call('log_start', { channels })).rejects.toThrow(/nt_connect/);
    await call('nt_connect', { server_ip: 'demo' });
    await expect(call('log_start', { channels })).rejects.toThrow(/gives no number/);
    await call('nt_set', { topic: '/Test/level', value: 4.5 });
    const { job_id } = await call('log_start', { channels, interval_ms: 20, duration_seconds: 0.2 });
    await expect
      .poll(() => call('log_summary', { job_id }), SOON)
      .toMatchObject({ state: 'completed', simulated: true, channels: [{ mean: 4.5 }] });
  });
});

describe('a host understands a log without its rows', () => {
  const STEP = [
    [0, 0, 8000],
    [1000, 100, 7000],
    [1100, 93, ''],
    [1200, 89, 7900],
    [1300, 90, 7900],
    [5000, 90, 7900],
  ];

  test('log_summary gives extremes, a mean by time, and settling', async () => {
    const { call } = await withLogs({ [ID]: csvOf(STEP) });
    expect(await call('log_summary', { job_id: ID })).toEqual({
      job_id: ID,
      state: 'completed',
      error: null,
      sample_count: 6,
      from_ms: 0,
      to_ms: 5000,
      channels: [
        {
          name: 'motor:A',
          unit: '°',
          samples: 6,
          first: 0,
          last: 90,
          min: 0,
          min_ms: 0,
          max: 100,
          max_ms: 1000,
          mean: 72.24,
          settled_ms: 1200,
          overshoot: 10,
        },
        expect.objectContaining({ samples: 5, min: 7000, min_ms: 1000, mean: 7902.04 }),
      ],
    });
    const part = { job_id: ID, channels: ['MOTOR:A'], from_ms: 1050 };
    expect((await call('log_summary', { ...part, tolerance: 5 })).channels).toMatchObject([
      { max: 93, settled_ms: 1100 },
    ]);
    expect((await call('log_summary', { ...part, from_ms: 9000 })).channels).toEqual([
      { name: 'motor:A', unit: '°', samples: 0 },
    ]);
    await expectFailure(call('log_summary', { job_id: ID, channels: ['motor:B'] }), 'INVALID_ARGUMENT', /Use: motor:A/);
  });

  test('a heading that passes 180° has not jumped', async () => {
    const csv = 'elapsed_ms,pose:heading_degrees\r\n0,0\r\n100,170\r\n200,-160.1\r\n900,-160.1\r\n';
    const { call } = await withLogs({ [ID]: csv }, { channels: ['pose:heading_degrees'] });
    expect((await call('log_summary', { job_id: ID })).channels).toMatchObject([{ min: 0, last: 199.9, overshoot: 0 }]);
  });

  test('a ramp has not settled', async () => {
    const { call } = await withLogs({ [ID]: csvOf(Array.from({ length: 500 }, (_, row) => [row * 10, row, 8000])) });
    expect((await call('log_summary', { job_id: ID })).channels).toMatchObject([
      { settled_ms: null },
      { settled_ms: 0 },
    ]);
  });

  test('a file as an editor saves it gives the same figures', async () => {
    const edited = `\uFEFF${csvOf(STEP).replaceAll('\r\n', '\n\n').trimEnd()}`;
    const { call } = await withLogs({ [ID]: csvOf(STEP), [OTHER_ID]: edited });
    expect(await call('log_summary', { job_id: OTHER_ID })).toEqual({
      ...(await call('log_summary', { job_id: ID })),
      job_id: OTHER_ID,
    });
  });

  test('log_chart keeps a peak of one sample among 20,000, and lays a second log under the first', async () => {
    const spikeAt = (peak: number) =>
      csvOf(Array.from({ length: 20_000 }, (_, row) => [row, row === peak ? 500 : 0, 8000]));
    const { begin } = await withLogs({ [ID]: spikeAt(5000), [OTHER_ID]: spikeAt(15_000) }, { simulated: true });
    const { png_base64, ...result } = await begin('log_chart', {
      job_id: ID,
      compare_job_id: OTHER_ID,
      channels: ['motor:A'],
    });
    expect(result).toEqual({ job_id: ID, channels: ['motor:A'], from_ms: 0, to_ms: 19_999, simulated: true });
    const { width, height, data, palette = [] } = decode(Buffer.from(png_base64, 'base64'), { checkCrc: true });
    const middle = Array.from(
      data.slice(Math.floor(height / 2) * width).slice(0, width),
      (index) => `#${Buffer.from(palette[index] ?? []).toString('hex')}`,
    );
    const shareOf = (color: string) => (middle.indexOf(color) - 96) / 760;
    expectNear(shareOf(SERIES_COLORS.light[0] ?? ''), 0.25, 0.01);
    expectNear(shareOf('#aecde9'), 0.75, 0.01);
  });
});
