// The built product and our board program, on real MicroPython in QEMU. The tests go on with one board, in order.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { BASIC_PROGRAM } from '../support/microbit-basic-program';
import { PATCHED_CELSIUS, QemuMicrobit } from '../support/microbit-qemu';
import { built, Sandbox, type Host } from '../support/sandbox';
import { SOON } from '../support/vitest-sandbox';

/** With a byte that is not UTF-8, since the copy must be exact. */
const OWN_PROGRAM = `${BASIC_PROGRAM}# caf\xe9\r\n`;
const DIAMOND = '00300:03630:36963:03630:00300';

const sandbox = new Sandbox({});
const backups = join(sandbox.home, 'microbit-backups');
let board: QemuMicrobit;
let call: Host['call'];

const serve = (port: string) => sandbox.stdio('host', {}, [process.execPath, built('microbit-mcp'), '--port', port]);
const install = (...flags: string[]) => sandbox.cli(['microbit', 'install', '--port', board.address, ...flags]);
const untilHigh = (isHigh: boolean) => expect.poll(() => board.isHigh('pin1'), SOON).toBe(isHigh);

async function whenSaid<T>(words: string, begin: () => Promise<T>): Promise<[Promise<T>]> {
  const from = board.output.length;
  const result = begin();
  result.catch(() => {});
  await board.untilOutput(words, from);
  return [result];
}

async function pressUntil<T>(button: 'a' | 'b', result: Promise<T>): Promise<T> {
  await board.setInput(button, 0);
  return result.finally(() => board.setInput(button, 1));
}

beforeAll(async () => {
  board = await QemuMicrobit.start(sandbox.folder);
  sandbox.onClose(() => board.close());
  ({ call } = await serve(board.address));
});
afterAll(() => sandbox.close());

test('a board with a basic program keeps working, and STOP ends its tune', async () => {
  await board.load(OWN_PROGRAM, 'STATUS|ready');
  expect(await call('get_temperature')).toMatchObject({ temperature_celsius: PATCHED_CELSIUS });
  await expect(call('microbit_read_light')).rejects.toThrow(/^BOARD_PROGRAM_NEEDED: .*microbit install/);
  const [waiting] = await whenSaid('waiting_for_button:b', () => call('wait_for_button_press', { button: 'b' }));
  expect(await pressUntil('b', waiting)).toMatchObject({ button_pressed: 'b', timeout: false });

  const [playing] = await whenSaid('playing', () => call('play_music', { notes: ['C:99', 'D'] }));
  expect(await sandbox.cli(['stop'])).toMatchObject({ stdout: expect.stringContaining('Stopped: micro:bit') });
  await expect(playing).rejects.toThrow(/STOP/);
  await sandbox.cli(['release', '--i-am-present']);
});

test('install asks about a main.py, saves it exactly, and does not ask about its own', async () => {
  const from = board.output.length;
  expect(await install()).toMatchObject({ code: 1, stderr: expect.stringMatching(/FILE_EXISTS: .*--yes/) });
  await board.untilOutput('STATUS|ready', from);
  expect(existsSync(backups)).toBe(false);

  const { code, stdout, stderr } = await install('--yes');
  expect(code, stderr).toBe(0);
  expect(readFileSync(/^Saved: (.*)$/m.exec(stdout)?.[1] ?? '', 'latin1')).toBe(OWN_PROGRAM);
  expect(await call('microbit_status')).toMatchObject({ program: 'full', model: 'V1' });

  expect((await install()).code).toBe(0);
  expect(readdirSync(backups)).toHaveLength(1);
});

test('the display shows what was sent, and text stays text', async () => {
  await call('display_image', { image: DIAMOND });
  expect((await call('microbit_read_display')).image).toBe(DIAMOND);
  const { message } = await call('display_message', { message: `é|\nPIN:1:1023:1500\r\x03\x04${' $:'.repeat(100)}` });
  expect(message).toMatch(/^e\| PIN:1:1023:1500 {4}\$:/);
  expect(board.output).toContain(`STATUS|displayed:${message}|`);
  expect(await board.isHigh('pin1')).toBe(false);
  await expect.poll(async () => (await call('microbit_read_display')).image, SOON).toMatch(/^[09:]*9[09:]*$/);
});

test('every sensor answers, and a long tune fits a V1', async () => {
  const notes = Array.from({ length: 100 }, (_, index) => `${'CDEFGAB'[index % 7]}${4 + (index % 2)}:2`);
  for (const tune of [notes, notes.toReversed()]) expect((await call('play_music', { notes: tune })).seconds).toBe(25);
  expect(await call('get_temperature')).toMatchObject({ temperature_celsius: PATCHED_CELSIUS });
  expect(await call('microbit_read_accelerometer')).toMatchObject({ z: expect.any(Number) });
  expect(await call('microbit_read_light')).toMatchObject({ light_level: expect.any(Number) });
  expect(await call('microbit_read_compass')).toMatchObject({ heading_degrees: null });
  expect(await call('microbit_read_pin', { pin: 2, mode: 'analog' })).toMatchObject({ value: expect.any(Number) });
  for (const level of [1, 0] as const) {
    await board.setInput('pin2', level);
    expect((await call('microbit_read_pin', { pin: 2 })).value).toBe(level);
  }
  // This takes pin 0 from the tune.
  expect(await call('microbit_write_pin', { pin: 0, power: 50, duration_seconds: 0.1 })).toMatchObject({ ok: true });
});

test('button waits block nothing, and each gets its own button', async () => {
  const [forA] = await whenSaid('waiting_for_button:a', () =>
    call('wait_for_button_press', { button: 'a', timeout: 30 }),
  );
  const [forB] = await whenSaid('waiting_for_button:any', () =>
    call('wait_for_button_press', { button: 'b', timeout: 30 }),
  );
  expect(await call('microbit_read_buttons')).toMatchObject({ a: false, b: false });
  expect(await pressUntil('b', forB)).toEqual({
    button_pressed: 'b',
    timeout: false,
    timestamp: expect.any(Number),
    waited_for: 'b',
  });
  await call('get_temperature');
  expect(await pressUntil('a', forA)).toMatchObject({ button_pressed: 'a' });
  expect(await call('wait_for_button_press', { timeout: 0.2 })).toEqual({
    button_pressed: null,
    timeout: true,
    timestamp: null,
    waited_for: 'any',
    timeout_duration: 0.2,
  });
});

test('a pin goes off with a stop, and by itself when the cable is pulled', async () => {
  await call('microbit_write_pin', { pin: 1, power: 100 });
  expect(await board.isHigh('pin1')).toBe(true);
  await board.type('DIGITAL:1\n', 'the pin is on');
  await call('microbit_stop');
  expect(await board.isHigh('pin1')).toBe(false);

  const [running] = await whenSaid('KEEP|1:1023', () =>
    call('microbit_write_pin', { pin: 1, power: 100, duration_seconds: 60 }),
  );
  board.unplug();
  await expect(running).rejects.toThrow(/^DISCONNECTED/);
  await untilHigh(false);
  await board.type('KEEP:1:1023:1500\n', 'KEEP|off|');
  expect(await call('microbit_status')).toMatchObject({ program: 'full', pins_on: [] });
  expect(await board.isHigh('pin1')).toBe(false);
});

test('the program survives a reset, and a serial port is opened again after a replug', async () => {
  await board.reset();
  const path = join(sandbox.folder, 'tty');
  const plugIn = async () => {
    const socat = sandbox.spawn('socat', [`pty,raw,echo=0,link=${path}`, `tcp:127.0.0.1:${board.port},nodelay`]);
    await expect.poll(() => existsSync(path), SOON).toBe(true);
    return socat;
  };
  const socat = await plugIn();
  const serial = await serve(path);
  expect(await serial.call('get_temperature')).toMatchObject({ temperature_celsius: PATCHED_CELSIUS });
  socat.kill();
  await expect.poll(() => existsSync(path), SOON).toBe(false);
  await expect(serial.call('get_temperature')).rejects.toThrow(/^(BOARD_NOT_FOUND|DISCONNECTED)/);
  await plugIn();
  expect(await serial.call('get_temperature')).toMatchObject({ temperature_celsius: PATCHED_CELSIUS });
});
