// What only the real firmware can show.
import { expect, test } from 'vitest';
import { compileProgram } from '../../scripts/nbc';
import { expectFailure, expectNear, expectStill } from '../driver/expectations.suite';
import { firmwarePeer } from '../support/firmware-peer';
import { createRig, installProgram, USB_LATENCY_MS } from '../support/rig';

const DRIVER_PROGRAM = 'task main() { while (true) { OnFwd(OUT_B, 70); Wait(5); } }';
const shortenSleepTime = (ms: number) => [0x00, 0x1f, 2, ms & 0xff, (ms >> 8) & 0xff, 0, 0];

test('a reply that an earlier program left unread is not taken for ours', async () => {
  const { call, peer } = await createRig(firmwarePeer);
  peer.emulator().send([0x01, 0x94, 0x01, 0x00, 0x01, 0x00, 0, 0, 1, 0]);
  peer.emulator().advance(5);
  const transport = peer.cable.open.bind(peer.cable);
  const stale = peer.emulator().takeReply();
  peer.cable.open = () => {
    const opened = transport();
    const unread = [stale];
    return { ...opened, read: async (timeoutMs) => unread.pop() ?? opened.read(timeoutMs) };
  };
  expect((await call('nxt_info')).name).toBe('NXT');
  expect((await call('motor_position', { port: 'B' })).position_degrees).toBe(0);
});

test('a brick in use stays awake past its sleep time, and sleeps without us', async () => {
  const { call, peer, clock, hub } = await createRig(firmwarePeer);
  peer.emulator().exchange(shortenSleepTime(60_000));
  await call('nxt_info');
  await clock.advance(75_000);
  expect(peer.emulator().power).toBe('on');
  await clock.run(hub.close());
  await clock.advance(75_000);
  expect(peer.emulator().power).toBe('off');
});

test.each([{ warmUpMs: 600 }, { minIntervalMs: 60 }])(
  'an ultrasonic sensor with the fault %j still reads true',
  async (fault) => {
    const { call, peer } = await createRig(firmwarePeer);
    peer.emulator().setSensor(4, { type: 'ultrasonic', distanceCm: 77, ...fault });
    for (let count = 0; count < 5; count++)
      expect((await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' })).value).toBe(77);
  },
);

test('emergency_stop ends a program that keeps driving, and brakes its motor', async () => {
  const rig = await createRig(firmwarePeer);
  await installProgram(rig, 'Drive.rxe', compileProgram(DRIVER_PROGRAM, 'nxc'));
  await rig.call('start_program', { name: 'Drive.rxe' });
  await rig.clock.advance(800);
  expect((await rig.call('motor_state', { port: 'B' })).running).toBe(true);
  expect(await rig.call('stop_motor', { port: 'B', brake: true })).toMatchObject({
    ok: false,
    reason: 'unconfirmed',
    note: expect.stringMatching(/Drive\.rxe/),
  });
  await rig.clock.advance(300);
  const before = rig.peer.motor('B').degrees;
  await rig.call('emergency_stop');
  await rig.clock.advance(1500);
  expectStill(rig);
  expectNear(rig.peer.motor('B').degrees - before, 30, 15);
});

test("a program that is started on the brick ends a host's move, and connecting leaves a program alone", async () => {
  // While the guard runs, no other program can start.
  const rig = await createRig(firmwarePeer, USB_LATENCY_MS, { guard: 'off' });
  await installProgram(rig, 'Drive.rxe', compileProgram(DRIVER_PROGRAM, 'nxc'));
  const move = rig.begin('move_motor_relative', { port: 'A', power: 50, degrees: 4000 });
  await rig.clock.advance(700);
  rig.peer.emulator().send([0x80, 0x00, ...Buffer.from('Drive.rxe'.padEnd(20, '\0'))]);
  expect(await rig.clock.run(move)).toMatchObject({
    ok: false,
    reason: 'stopped',
    note: expect.stringMatching(/program/),
  });
  await rig.clock.run(rig.hub.close());
  await expectFailure(
    (await rig.restart()).join('later').call('run_motor', { port: 'A', power: 20 }),
    'PROGRAM_RUNNING',
  );
  expectStill(rig, ['A']);
  expect(rig.peer.motor('B').pwm).toBe(70);
});

test.each(['play_tone', 'stop_sound'] as const)('the first %s after power-on spares an upload', async (tool) => {
  const { call, begin, clock, peer } = await createRig(firmwarePeer);
  const write = begin('write_file', { name: 'a.txt', content: 'x'.repeat(6000) });
  await clock.advance(150);
  await call(tool);
  expect([(await clock.run(write)).ok, peer.emulator().state().fault]).toEqual([true, null]);
});

test("a lost reply and the dark grey button during an upload close no handle of the other's", async () => {
  const { call, begin, clock, peer } = await createRig(firmwarePeer);
  await call('move_motor_relative', { port: 'A', power: 50, degrees: 20, brake: false });
  const write = begin('write_file', { name: 'a.txt', content: 'x'.repeat(12_000) });
  await clock.advance(100);
  peer.cable.faults.push({ kind: 'drop' });
  await clock.advance(400);
  peer.press('exit', 100);
  expect([(await clock.run(write)).ok, peer.emulator().state().fault]).toEqual([true, null]);
});

test('a tone sounds at its pitch', async () => {
  const { call, peer, clock } = await createRig(firmwarePeer);
  await call('play_tone', { frequency_hz: 880, duration_ms: 2000 });
  await clock.advance(100);
  expectNear(peer.emulator().state().sound.playing?.hertz, 880, 15);
  await call('stop_sound');
  await clock.advance(100);
  expect(peer.emulator().state().sound.playing).toBeNull();
});

test('a whole session never loses an encoder count, and never drives without a travel limit', async () => {
  const { call, peer, clock } = await createRig(firmwarePeer);
  const emulator = peer.emulator();
  const send = emulator.send.bind(emulator);
  const unlimited: number[] = [];
  emulator.send = (telegram) => {
    const bytes = Buffer.from([...telegram]);
    if (bytes[1] === 0x04 && bytes.readInt32LE(8) === 0) unlimited.push(Math.abs(bytes.readInt8(3)));
    send(bytes);
  };
  for (let round = 0; round < 12; round++) {
    await call('run_motor', { port: 'A', power: round % 2 === 0 ? 90 : -40 });
    await clock.advance(400 + round * 7);
    await call('stop_motor', { port: 'A', brake: true });
    await call('move_motor_relative', { port: 'A', power: 100, degrees: 33, brake: round % 3 === 0 });
  }
  expectNear((await call('motor_position', { port: 'A' })).position_degrees, peer.motor('A').degrees, 0.5);
  expect(Math.max(...unlimited)).toBe(1);
});
