// The guard where only the real firmware, or the real compiler, can tell.
import { expect, test } from 'vitest';
import { GUARD_FILE } from '#main/devices/nxt/guard/program-file';
import { ioMapRead, Module } from '#main/devices/nxt/protocol/io-map';
import { compileGuard } from '../../scripts/nbc';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { FAULTS, leaveReplyUnread, rigIn, SITUATIONS, watchAfter } from '../support/faults';
import { firmwarePeer } from '../support/firmware-peer';
import { createRig, type Rig } from '../support/rig';

const NUDGE = { port: 'A', power: 50, degrees: 20, brake: false } as const;

async function expectGuardedMove({ call }: Pick<Rig, 'call'>) {
  expect((await call('move_motor_relative', NUDGE)).ok).toBe(true);
  expect((await call('nxt_info')).protection).toMatchObject({ kind: 'guard', guard_running: true });
}

test('the guard in the repository is what its source compiles to', () => {
  expect(compileGuard().equals(GUARD_FILE.data), 'Run `npm run guard`').toBe(true);
});

test('with a reply left unread, the power is off in 650 ms', async () => {
  const { offMs } = await watchAfter(await rigIn(firmwarePeer, SITUATIONS.blocked), leaveReplyUnread);
  expect(offMs).toBeGreaterThan(400);
  expect(offMs).toBeLessThanOrEqual(650);
});

test('with the hub gone, it gives the menus back by itself, keeps the positions, and lets the brick sleep', async () => {
  const rig = await rigIn(firmwarePeer, SITUATIONS['full power']);
  const { clock, peer } = rig;
  const isProgramRunning = () => peer.emulator().exchange([0x00, 0x11])?.[2] === 0;
  await watchAfter(rig, FAULTS['hub killed']);
  expect(isProgramRunning()).toBe(true);
  await clock.advance(20_000);
  expect(isProgramRunning()).toBe(false);
  await clock.run(peer.plug());
  expectNear((await rig.call('motor_position', { port: 'B' })).position_degrees, peer.motor('B').degrees, 1.5);
  expect((await rig.call('nxt_info')).protection.last_trip?.cause).toBe('silence');
  const menus = peer.screenRows();
  peer.emulator().pressButton('right', 100);
  await clock.advance(500);
  expect(peer.screenRows()).not.toEqual(menus);
});

test('its memory never grows towards the ledger, and it leaves the brick at the main menu', async () => {
  const rig = await createRig(firmwarePeer);
  const menus = rig.peer.screenRows().slice(10);
  await rig.call('move_motor_relative', { ...NUDGE, brake: true });
  await rig.call('nxt_display_text', { text: '' });
  await rig.clock.advance(4000);
  const { telegram } = ioMapRead(Module.command, 3000, 4);
  expect(rig.peer.emulator().exchange(telegram)?.subarray(9).toString('hex')).toBe('efbeadde');
  await rig.clock.run(rig.hub.close());
  await rig.clock.advance(300);
  expect(rig.peer.screenRows().slice(10)).toEqual(menus);
});

test('an ultrasonic sensor that is unplugged at any moment of a transfer is never taken for the wall', async () => {
  const { begin, clock, peer } = await createRig(firmwarePeer);
  const until = { sensor_port: 4, sensor_type: 'ultrasonic', condition: 'lte', threshold: 48 } as const;
  for (let atMs = 300; atMs < 330; atMs += 1.5) {
    peer.setSensor(4, { type: 'ultrasonic', distanceCm: 51 });
    const move = begin('run_motor_until_sensor', { port: 'A', power: 40, ...until });
    clock.after(atMs, () => peer.setSensor(4, { type: 'none' }));
    await expectFailure(clock.run(move), 'SENSOR_ERROR');
  }
});

test('a tone plays on through its start, and holds back its end', async () => {
  const rig = await createRig(firmwarePeer);
  const hertz = () => rig.peer.emulator().state().sound.playing?.hertz;
  await rig.call('play_tone', { frequency_hz: 880, duration_ms: 2000 });
  await expectGuardedMove(rig);
  expect(rig.clock.now()).toBeLessThan(1000);
  expectNear(hertz(), 880, 15);
  await rig.clock.advance(18_500);
  await rig.call('play_tone', { frequency_hz: 880, duration_ms: 4000 });
  await rig.clock.advance(3800);
  expectNear(hertz(), 880, 15);
  await rig.clock.advance(1000);
  expect((await rig.call('nxt_info')).protection.guard_running).toBe(false);
});

test('a looped sound file plays on through its start, and STOP ends it', async () => {
  const rig = await createRig(firmwarePeer);
  const playing = () => rig.peer.emulator().state().sound.playing;
  const header = [0x01, 0x00, 0x07, 0xd0, 0x1f, 0x40, 0, 0];
  rig.peer.putFile('hum.rso', Buffer.from([...header, ...Array.from({ length: 2000 }, (_, at) => (at * 16) % 256)]));
  await rig.call('play_sound_file', { name: 'hum.rso', loop: true });
  await expectGuardedMove(rig);
  await rig.clock.advance(1000);
  expect(playing()).not.toBeNull();
  await rig.call('emergency_stop');
  expect(playing()).toBeNull();
});

test('it starts past the low-battery notice', async () => {
  const rig = await createRig(firmwarePeer);
  rig.peer.setBattery(5900);
  await rig.clock.advance(12_000);
  const [, , , , , , , , , state] = rig.peer.emulator().exchange([1, 0x94, 1, 0, 0x0c, 0, 27, 0, 1, 0]) ?? [];
  expect(state).toBe(15);
  await expectGuardedMove(rig);
});

test('it waits for a brick that is still starting', async () => {
  const rig = await createRig(firmwarePeer);
  const emulator = rig.peer.emulator();
  emulator.powerOff();
  emulator.powerOn();
  while (!rig.peer.emulator().usb.configured) await rig.clock.advance(20);
  await expectGuardedMove(rig);
});

test('with the menus busy, the motion goes ahead under the travel limit, and no late start cuts it', async () => {
  const rig = await createRig(firmwarePeer);
  const setMenuFlags = (flags: number) => rig.peer.emulator().send([0x81, 0x95, 1, 0, 0x0c, 0, 26, 0, 1, 0, flags]);
  setMenuFlags(0xc0);
  expect((await rig.call('run_motor', { port: 'A', power: 50 })).ok).toBe(true);
  expect((await rig.call('nxt_info')).protection).toMatchObject({ kind: 'travel_limit', reason: 'did_not_start' });
  setMenuFlags(0x80);
  await rig.clock.advance(1000);
  expect((await rig.call('motor_state', { port: 'A' })).running).toBe(true);
});
