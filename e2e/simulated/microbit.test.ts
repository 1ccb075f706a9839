import { describe, expect, test } from 'vitest';
import type { MicrobitDevice } from '#main/devices/microbit/device';
import { createMicrobitRig } from '../support/microbit-rig';
import { built, runToEnd } from '../support/sandbox';
import { createSandbox } from '../support/vitest-sandbox';
import { watchAs } from '../support/watch';

const DIAMOND = '00300:03630:36963:03630:00300';
const ON = { pin: 1, power: 100 };

describe('the link', () => {
  test.each([false, true])('loses no byte of long commands sent at once (basic program: %s)', async (isBasic) => {
    const { cabled, begin, clock } = await createMicrobitRig();
    cabled.isBasic = isBasic;
    const message = 'a b:$|'.repeat(33);
    const notes = Array<string>(40).fill('C#4:1');
    const calls = [
      begin('play_music', { notes }),
      begin('display_image', { image: DIAMOND }),
      begin('display_message', { message }),
    ];
    const texts = (await clock.run(Promise.all(calls))).map(({ text }) => text);
    expect(texts).toEqual(['Playing 40 notes on micro:bit', 'Displayed image', `Displayed: ${message}`]);
    expect(cabled.droppedBytes).toBe(0);
    expect(cabled.lines.includes(`MESSAGE:${message}`)).toBe(isBasic);
  });

  test('reports a command that was garbled, refused or never answered, and then recovers', async () => {
    const { cabled, call } = await createMicrobitRig();
    cabled.garble = (line) => line.replace('Hello', 'Helo').replace('LIGHT', 'LIGT');
    await expect(call('display_message', { message: 'Hello' })).rejects.toThrow(/Bytes were lost.*Helo/);
    await expect(call('microbit_read_light')).rejects.toThrow(/refused.*unknown command/);
    cabled.isDeaf = true;
    await expect(call('display_image', { image: DIAMOND })).rejects.toMatchObject({ code: 'REPLY_LOST' });
    await expect(call('get_temperature')).rejects.toMatchObject({ code: 'BOARD_PROGRAM_NEEDED' });
    await expect(call('microbit_stop')).rejects.toMatchObject({ code: 'BOARD_PROGRAM_NEEDED' });
    cabled.isDeaf = false;
    expect(await call('get_temperature')).toEqual({ temperature_celsius: 21, timestamp: expect.any(Number) });
  });

  test('follows a board to another port, and never moves to another board by itself', async () => {
    const { cabled, call, join, plug, unplug } = await createMicrobitRig();
    expect((await call('microbit_status')).port).toBe('COM3');
    unplug('COM3');
    await expect(call('get_temperature')).rejects.toThrow(/No micro:bit is plugged in/);
    plug('COM3', '9904bb');
    await expect(call('get_temperature')).rejects.toThrow(/is gone, and COM3 is another/);
    plug('COM7', '9904aa', cabled);
    expect((await call('microbit_status')).port).toBe('COM7');
    await expect(join('newcomer').call('get_temperature')).rejects.toThrow(/Several.*COM3, COM7/);
    expect((await call('microbit_connect', { port: 'com3' })).port).toBe('COM3');
    await expect(call('microbit_connect', { port: 'COM1' })).rejects.toThrow(/not a micro:bit/);
    await expect(call('microbit_simulate', { press: 'a' })).rejects.toMatchObject({ code: 'NOT_SIMULATED' });
    const simulated = join('on the simulator', { MICROBIT_PORT: 'sim' });
    await expect(simulated.call('microbit_connect', { port: 'COM3' })).rejects.toMatchObject({ code: 'ACCESS_DENIED' });
  });

  test('lets go of an idle port, and of one that the person disconnects', async () => {
    const rig = await createMicrobitRig();
    const { boards } = (await rig.hub.device('microbit')) as MicrobitDevice;
    await rig.call('get_temperature');
    await rig.clock.advance(601_000);
    expect(boards.open).toEqual([]);
    await rig.person.call('microbit_watch');
    (await watchAs(rig, rig.person.client)).interest.panel = 'microbit';
    await rig.call('microbit_write_pin', ON);
    await rig.clock.advance(500);
    await rig.person.call('microbit_disconnect');
    expect(rig.cabled.board.outputLevel(1)).toBe(0);
    await rig.clock.advance(3000);
    expect(boards.open).toEqual([]);
  });
});

describe('button waits', () => {
  test.each([false, true])('overlap, each with its own button and time (basic program: %s)', async (isBasic) => {
    const { cabled, begin, call, clock } = await createMicrobitRig();
    cabled.isBasic = isBasic;
    cabled.board.press('a');
    const forA = begin('wait_for_button_press', { button: 'a', timeout: 30 });
    const forB = begin('wait_for_button_press', { button: 'b', timeout: 30 });
    expect(await call('wait_for_button_press', { timeout: 2 })).toMatchObject({ timeout: true, timeout_duration: 2 });
    await call('get_temperature');
    cabled.board.press('b');
    expect(await clock.run(forB)).toMatchObject({ button_pressed: 'b', waited_for: 'b' });
    await clock.advance(2000);
    cabled.board.press('a');
    expect(await clock.run(forA)).toMatchObject({ button_pressed: 'a', timeout: false });
    expect(clock.now()).toBeLessThan(15_000);
  });

  test('do not pass off a dead board as a timeout', async () => {
    const { cabled, begin, clock, unplug } = await createMicrobitRig();
    cabled.garble = (line) => line.replace(/^(WAIT_BUTTON:any):2$/, '$1:999');
    const silent = begin('wait_for_button_press', { timeout: 2 });
    await clock.advance(500);
    cabled.isDeaf = true;
    await expect(clock.run(silent)).rejects.toMatchObject({ code: 'REPLY_LOST' });
    cabled.isDeaf = false;
    const unplugged = begin('wait_for_button_press');
    await clock.advance(500);
    unplug('COM3');
    await expect(unplugged).rejects.toMatchObject({ code: 'DISCONNECTED' });
  });
});

describe('pins', () => {
  test('STOP passes the queue, ends the call, and latches pins and music but not the display', async () => {
    const { cabled, begin, call, clock, hub, person } = await createMicrobitRig();
    const running = begin('microbit_write_pin', { ...ON, duration_seconds: 60 });
    await clock.advance(5000);
    const queued = Array.from({ length: 200 }, () => begin('microbit_read_light'));
    await clock.advance(1800);
    expect(cabled.board.outputLevel(1)).toBe(1023);
    const tune = begin('play_music', { notes: ['C'] }).catch((error: unknown) => error);
    const stopping = hub.stop(person.client);
    await clock.advance(11);
    expect(cabled.board.outputLevel(1)).toBe(0);
    expect(await clock.run(stopping)).toEqual({ stopped: expect.arrayContaining(['micro:bit (COM3)']), problems: [] });
    expect(await running).toMatchObject({ ok: false, reason: 'stopped', note: 'The person pressed STOP.' });
    await clock.run(Promise.all([...queued, tune]));
    await expect(call('microbit_write_pin', ON)).rejects.toMatchObject({ code: 'STOP_LATCHED' });
    await expect(call('play_music', { notes: ['C'] })).rejects.toMatchObject({ code: 'STOP_LATCHED' });
    await call('display_image', { image: DIAMOND });
    expect(cabled.lines.filter((line) => line.startsWith('MUSIC'))).toEqual([]);
    expect(cabled.board.outputLevel(1)).toBe(0);
  });

  test('a stop also ends a call that was still connecting', async () => {
    const { cabled, begin, call, clock } = await createMicrobitRig();
    const starting = begin('microbit_write_pin', ON);
    await call('microbit_stop');
    expect(await clock.run(starting)).toMatchObject({ ok: false, reason: 'stopped' });
    expect(cabled.lines.filter((line) => line.startsWith('PIN'))).toEqual([]);
  });

  test('a stop that is not acknowledged says so, and the board ends the run by itself', async () => {
    const { cabled, call, clock, hub, person } = await createMicrobitRig();
    await call('microbit_write_pin', ON);
    cabled.isDeaf = true;
    expect((await clock.run(hub.stop(person.client))).problems).toEqual([
      expect.stringMatching(/COM3.*STOP_UNCONFIRMED/),
    ]);
    await clock.advance(500);
    expect(cabled.board.outputLevel(1)).toBe(0);
  });

  test('the cap and the time limit bind, also a pin that is on already', async () => {
    const { cabled, call, clock, hub, person } = await createMicrobitRig();
    await hub.setLimits(person.client, { powerCap: 50, maxRunSeconds: 5 });
    expect(await call('microbit_write_pin', ON)).toMatchObject({ power: 50, power_cap: 50, off_after_seconds: 5 });
    expect(cabled.board.outputLevel(1)).toBe(511);
    await hub.setLimits(person.client, { powerCap: 10 });
    await clock.advance(4900);
    expect([cabled.board.outputLevel(1), hub.isBusy]).toEqual([102, true]);
    await clock.advance(200);
    expect([cabled.board.outputLevel(1), hub.isBusy]).toEqual([0, false]);
    expect(await call('microbit_write_pin', { ...ON, duration_seconds: 9 })).toMatchObject({
      ok: false,
      reason: 'timeout',
    });
    const { ok, elapsed_seconds } = await call('microbit_write_pin', { ...ON, duration_seconds: 2 });
    expect([ok, elapsed_seconds]).toEqual([true, expect.closeTo(2, 1)]);
  });

  test('a pin has one owner, the person wins, and it goes off with its owner or its call', async () => {
    const { cabled, begin, call, clock, join, person } = await createMicrobitRig();
    const other = join('other');
    await other.call('microbit_write_pin', { pin: 0, power: 30 });
    await expect(call('microbit_write_pin', { pin: 0, power: 9 })).rejects.toThrow(/Pin 0 is busy: other/);
    await expect(call('microbit_read_pin', { pin: 0 })).rejects.toMatchObject({ code: 'PORT_BUSY' });
    await expect(call('play_music', { notes: ['C'] })).rejects.toMatchObject({ code: 'PORT_BUSY' });
    await other.call('microbit_write_pin', { pin: 2, power: 30 });
    await person.call('microbit_write_pin', { pin: 2, power: 100 });
    const cancel = new AbortController();
    const running = begin('microbit_write_pin', { ...ON, duration_seconds: 60 }, { signal: cancel.signal });
    await clock.advance(1000);
    other.leave();
    cancel.abort();
    await clock.advance(50);
    expect([0, 1, 2].map((pin) => cabled.board.outputLevel(pin))).toEqual([0, 0, 1023]);
    expect(await running).toMatchObject({ reason: 'stopped' });
  });

  test('nothing resumes after a restart of the board, or after it switched a pin off', async () => {
    const { cabled, begin, clock } = await createMicrobitRig();
    const first = begin('microbit_write_pin', { ...ON, duration_seconds: 60 });
    await clock.advance(1100);
    cabled.print('LIG\0STATUS|ready|3\r\n');
    expect(await clock.run(first)).toMatchObject({ ok: false, note: 'The micro:bit restarted.' });
    cabled.garble = (line) => line.replace('KEEP:1', 'KEEP:8');
    expect(await clock.run(begin('microbit_write_pin', { ...ON, duration_seconds: 60 }))).toMatchObject({
      note: expect.stringContaining('heard nothing'),
    });
    expect(cabled.board.outputLevel(1)).toBe(0);
  });
});

test('the chart and a recording get fresh values, and nothing is read that nobody looks at', async () => {
  const rig = await createMicrobitRig();
  const { cabled, clock, person } = rig;
  await person.call('microbit_watch');
  const { interest, frames, state } = await watchAs(rig, person.client);
  expect(cabled.lines).toEqual([]);
  interest.channels = ['microbit:accel_z', 'microbit:input_1'];
  cabled.board.inputs.set(1, 700);
  await clock.advance(500);
  expect(frames.at(-1)?.sample.values).toMatchObject({ 'microbit:accel_z': -1000, 'microbit:input_1': 700 });
  expect(new Set(cabled.lines)).toEqual(new Set(['', 'HELLO:', 'ACCEL:', 'ANALOG:1']));

  await rig.call('microbit_write_pin', { ...ON, duration_seconds: 1 });
  await clock.advance(500);
  expect(cabled.lines.slice(cabled.lines.indexOf('PIN:1:1023:1000'))).not.toContain('ANALOG:1');

  const { job_id } = await person.call('record', { channels: ['microbit:light'] });
  await clock.advance(500);
  await person.call('log_stop', { job_id });
  expect(JSON.stringify(await person.call('log_export', { job_id }))).toMatch(/microbit:light.*,120/);
  rig.unplug('COM3');
  await clock.advance(1500);
  expect(state().microbit?.status).toMatchObject({ kind: 'failed', error: { code: 'BOARD_NOT_FOUND' } });
  expect(frames.at(-1)?.sample.values).not.toHaveProperty('microbit:accel_z');
  rig.plug('COM4', '9904aa', cabled);
  await clock.advance(1500);
  expect(state().microbit?.status).toMatchObject({ board: { port: 'COM4' } });
});

test('the window starts on the port that was last chosen in it, and hosts do not', async () => {
  const { person, join, plug, unplug, store } = await createMicrobitRig();
  const portOfNewWindow = async (env = {}) => {
    const { call } = join('the window', env, 'person');
    await call('microbit_watch');
    return (await call('microbit_status')).port;
  };
  await store.write('microbit.json', '{"version":1,"port":"sim"}');
  expect([await portOfNewWindow(), await portOfNewWindow({ MICROBIT_PORT: 'COM3' })]).toEqual(['sim', 'COM3']);
  expect((await join('a host').call('microbit_status')).port).toBe('COM3');

  const second = plug('COM4', '9904bb');
  await person.call('microbit_watch', { port: 'COM4' });
  expect(JSON.parse((await store.read('microbit.json')) ?? '')).toEqual({ version: 1, port: 'usb:9904bb' });
  plug('COM7', '9904bb', second);
  unplug('COM4');
  expect(await portOfNewWindow()).toBe('COM7');
  unplug('COM7');
  expect(await portOfNewWindow()).toBe('COM3');
});

test.each(['{', '{"port":"nowhere"}', '{"version":2}'])('the saved port %s is passed over and kept', async (text) => {
  const { person, store } = await createMicrobitRig();
  await store.write('microbit.json', text);
  await person.call('microbit_watch');
  expect((await person.call('microbit_status')).port).toBe('COM3');
  await person.call('microbit_watch', { port: 'sim' });
  expect(await store.read('microbit.json')).toBe(text);
});

test('microbit-mcp serves the simulator, lists ports, and doctor checks it', async () => {
  const sandbox = createSandbox({ NXT_CONNECTION: 'sim', MICROBIT_PORT: 'sim' });
  const { client, call } = await sandbox.stdio('host', {}, [process.execPath, built('microbit-mcp')]);
  const names = (await client.listTools()).tools
    .map(({ name }) => name)
    .filter((name) => !name.startsWith('microbit_'));
  expect(names).toEqual(['display_message', 'display_image', 'get_temperature', 'wait_for_button_press', 'play_music']);
  expect(await client.callTool({ name: 'display_message', arguments: { message: 'Hi' } })).toMatchObject({
    content: [{ text: 'Displayed: Hi (simulated)' }],
    structuredContent: { simulated: true },
  });
  expect(await call('wait_for_button_press', { timeout: 0 })).toMatchObject({ button_pressed: null, timeout: true });

  const run = (...flags: string[]) =>
    runToEnd(process.execPath, [built('microbit-mcp'), ...flags], { env: sandbox.env });
  const [listing, refusal, doctor] = await Promise.all([
    run('--list-ports'),
    run('-p', 'three'),
    sandbox.cli(['doctor', '--json'], { ROBOT_TOOLSETS: 'microbit' }),
  ]);
  expect(listing).toMatchObject({ code: 0, stdout: expect.stringMatching(/All serial ports \(\d+ found\)/) });
  expect(refusal).toMatchObject({ code: 1, stdout: '', stderr: expect.stringMatching(/"three".*COM3/) });
  expect(JSON.parse(doctor.stdout).devices).toMatchObject([{ device: 'microbit', status: 'ok' }]);
});
