import { describe, expect, test } from 'vitest';
import { GUARD_FILE } from '#main/devices/nxt/guard/program-file';
import { drawLines, toRows } from '#main/devices/nxt/protocol/screen';
import { FAULTS, rigIn, SITUATIONS, watchAfter } from '../support/faults';
import type { PeerFactory } from '../support/peer';
import { BLUETOOTH_LATENCY_MS, createRig, installProgram, USB_LATENCY_MS, type Rig } from '../support/rig';
import { expectFailure, expectNear, expectStill } from './expectations.suite';

const NUDGE = { port: 'A', power: 50, degrees: 20, brake: false } as const;
const IDLE_MS = 21_500;

const protectionOf = async ({ call }: Pick<Rig, 'call'>) => (await call('nxt_info')).protection;
const personOf = (rig: Rig) => rig.join('the person', undefined, 'person').client;

/** Nothing gets through to the brick for that long, as when the computer is held up. */
function holdUp({ peer }: Rig, ms: number) {
  const usual = peer.cable.latencyMs;
  peer.cable.latencyMs = () => {
    peer.cable.latencyMs = usual;
    return ms;
  };
}

async function filesWithGuardOff(rig: Rig) {
  await rig.hub.configure(personOf(rig), { nxtGuard: false });
  await rig.call('emergency_stop');
  await rig.clock.advance(1200);
  return (await rig.call('list_files', { pattern: '*.rxe' })).files;
}

export function guardSuite(createPeer: PeerFactory) {
  describe('the brick brakes by itself', () => {
    test.each(Object.entries(SITUATIONS))('within 120 ms of a killed hub: %s', async (_, situation) => {
      const { offMs, degrees } = await watchAfter(await rigIn(createPeer, situation), FAULTS['hub killed']);
      expect(offMs).toBeLessThanOrEqual(120);
      // A weight goes on sinking against the brake.
      expect('torque' in situation.load ? 0 : degrees).toBeLessThanOrEqual(150);
    });

    test('after a pulled cable, which the next connection reports once, with the true position', async () => {
      const rig = await rigIn(createPeer, SITUATIONS['full power']);
      const entries: string[] = [];
      rig.hub.activity.listeners.add(({ action, outcome }) => entries.push(`${action} ${outcome}`));
      const { offMs, degrees, isLatched } = await watchAfter(rig, FAULTS['cable pulled']);
      expect([offMs <= 120, degrees <= 150, isLatched]).toEqual([true, true, false]);
      await rig.clock.run(rig.peer.plug());
      await rig.clock.advance(1500);
      expectStill(rig);
      expect(await rig.call('motor_state', { port: 'B' })).toMatchObject({ power: 0, mode: 'idle', running: false });
      expectNear((await rig.call('motor_position', { port: 'B' })).position_degrees, rig.peer.motor('B').degrees, 1.5);
      expect(await protectionOf(rig)).toMatchObject({ kind: 'guard', last_trip: { cause: 'silence' } });
      expect(entries.filter((entry) => entry === 'Guard tripped')).toHaveLength(1);
      await rig.clock.run(rig.hub.close());
      expect(await protectionOf((await rig.restart()).join('later'))).not.toHaveProperty('last_trip');
    });

    test('over Bluetooth, after a silence that follows the link', async () => {
      const rig = await rigIn(createPeer, SITUATIONS['full power'], { latencyMs: BLUETOOTH_LATENCY_MS });
      const { brakes_after_ms = NaN } = await protectionOf(rig);
      expect(brakes_after_ms).toBeGreaterThan(150);
      expect(brakes_after_ms).toBeLessThanOrEqual(300);
      expect((await watchAfter(rig, FAULTS['hub killed'])).offMs).toBeLessThanOrEqual(brakes_after_ms + 15);
    });

    test('a hub that comes back late finds its motion ended, and is told why', async () => {
      const rig = await createRig(createPeer);
      const move = rig.begin('move_motor_relative', { port: 'B', power: 60, degrees: 5000 });
      await rig.clock.advance(700);
      const finish = rig.trace('B');
      holdUp(rig, 900);
      await rig.clock.advance(2500);
      // A command that was on its way is undone at once.
      expect(finish().filter(({ ms, pwm }) => ms > 120 && pwm !== 0).length).toBeLessThanOrEqual(4);
      expect(await rig.clock.run(move)).toMatchObject({ ok: false, reason: 'stopped', note: /guard braked/ });
      expect((await protectionOf(rig)).last_trip?.cause).toBe('silence');
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
    });

    test('a hub that is only held up for a moment carries on', async () => {
      const rig = await createRig(createPeer);
      const move = rig.begin('move_motor_relative', { port: 'B', power: 60, degrees: 900 });
      await rig.clock.advance(700);
      holdUp(rig, 200);
      expect(await rig.clock.run(move)).toMatchObject({ ok: true, overshoot_ticks: 0 });
      expectNear(rig.peer.motor('B').degrees, 900, 2);
      expect(await protectionOf(rig)).not.toHaveProperty('last_trip');
    });

    test('only stalls that keep coming put the brake off', async () => {
      const rig = await rigIn(createPeer, SITUATIONS['full power'], { afterMs: 100 });
      const timeouts = [];
      for (let count = 0; count < 3; count++) {
        holdUp(rig, 100);
        await rig.clock.advance(250);
        timeouts.push((await protectionOf(rig)).brakes_after_ms);
      }
      expect(timeouts).toEqual([80, 80, 160]);
    });

    test('the self-test sees it brake', async () => {
      const rig = await createRig(createPeer);
      const finish = rig.trace('B');
      const { ok, braked_after_ms, degrees } = await rig.call('test_guard', { port: 'B' });
      const trace = finish();
      expect(ok).toBe(true);
      expectNear(braked_after_ms, 90, 15);
      const silentFrom = (trace.findLast(({ pwm }) => pwm !== 0)?.ms ?? NaN) - (braked_after_ms ?? NaN);
      expectNear(degrees, rig.peer.motor('B').degrees - (trace[silentFrom]?.degrees ?? NaN), 8);
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
      expect((await protectionOf(rig)).brakes_after_ms).toBe(80);
    });

    test('a second request goes out only once nothing drives', async () => {
      const rig = await rigIn(createPeer, SITUATIONS['full power']);
      const pwmAtFence: number[] = [];
      rig.peer.cable.onReply = (request) => {
        if (request[1] === 0x94 && request[4] === 1) pwmAtFence.push(Math.abs(rig.peer.motor('B').pwm));
      };
      rig.peer.cable.faults.push({ kind: 'drop' });
      await rig.clock.advance(600);
      expect(pwmAtFence).toEqual([0]);
      expect(rig.peer.motor('B').pwm).toBe(100);
    });
  });

  describe("the brick's buttons", () => {
    test.each(['orange button', 'dark grey button'] as const)('the %s is STOP while a host drives', async (button) => {
      const rig = await rigIn(createPeer, SITUATIONS['full power']);
      const { offMs, isLatched } = await watchAfter(rig, FAULTS[button]);
      expect(offMs).toBeLessThanOrEqual(100);
      expect(isLatched).toBe(true);
      await expectFailure(rig.call('run_motor', { port: 'B', power: 20 }), 'STOP_LATCHED');
      expect((await protectionOf(rig)).last_trip?.cause).toBe('button');
      // The dark grey one clears the counters, and takes the guard's last few milliseconds with them.
      const lost = button === 'orange button' ? 1.5 : 20;
      expectNear((await rig.call('motor_position', { port: 'B' })).position_degrees, rig.peer.motor('B').degrees, lost);
      await rig.hub.release(personOf(rig));
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
      expect(await protectionOf(rig)).toMatchObject({ kind: 'guard', guard_running: true });
    });

    test('the dark grey button ends a hold that has not moved at all', async () => {
      const rig = await createRig(createPeer);
      await rig.call('stop_motor', { port: 'B', brake: true });
      rig.peer.press('exit', 150);
      await rig.clock.advance(200);
      expect([rig.hub.isLatched, (await rig.call('motor_state', { port: 'B' })).activity]).toEqual([true, 'idle']);
    });

    test('an orange button that was down before the motion, and stays down, is STOP too', async () => {
      const rig = await createRig(createPeer);
      await rig.call('move_motor_relative', NUDGE);
      rig.peer.press('enter', 1500);
      await rig.clock.advance(100);
      const result = await rig.call('move_motor_relative', { ...NUDGE, degrees: 3000 });
      expect([result.reason, result.travelled_ticks < 260, rig.hub.isLatched]).toEqual(['stopped', true, true]);
    });

    test('a motion that comes just after the dark grey button has ended an idle guard gets a new one', async () => {
      const rig = await createRig(createPeer);
      await rig.call('move_motor_relative', NUDGE);
      rig.peer.press('exit', 100);
      await rig.clock.advance(70);
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
      expect(await protectionOf(rig)).toMatchObject({ guard_running: true });
    });

    test('between motions they are plain buttons, and a press may start the next', async () => {
      const rig = await createRig(createPeer);
      await rig.call('move_motor_relative', NUDGE);
      rig.peer.press('enter', 300);
      await rig.clock.advance(100);
      expect((await rig.call('nxt_buttons')).enter.pressed).toBe(true);
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
      await rig.clock.advance(700);
      rig.peer.press('exit', 150);
      await rig.clock.advance(100);
      expect((await rig.call('motor_position', { port: 'A' })).position_degrees).toBe(40);
      await rig.clock.advance(700);
      expect([rig.hub.isLatched, (await protectionOf(rig)).guard_running]).toEqual([false, false]);
    });
  });

  describe('the guard does not show through the tools', () => {
    test('the first motion puts it on the brick, in place of older and damaged copies', async () => {
      const rig = await createRig(createPeer, USB_LATENCY_MS, { guard: 'absent' });
      rig.peer.putFile('RobotGuard-0000.rxe', Buffer.alloc(300, 1));
      rig.peer.putFile(GUARD_FILE.name, Buffer.alloc(GUARD_FILE.data.length, 1));
      expect(await protectionOf(rig)).toMatchObject({ kind: 'guard', guard_running: false });
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
      expect(await protectionOf(rig)).toMatchObject({ kind: 'guard', guard_running: true, brakes_after_ms: 80 });
      expect(await filesWithGuardOff(rig)).toEqual([{ name: GUARD_FILE.name, size_bytes: GUARD_FILE.data.length }]);
    });

    test('it is no program, has no mailboxes, and cannot be stopped or deleted', async () => {
      const rig = await rigIn(createPeer, SITUATIONS['full power'], { afterMs: 100 });
      const { call } = rig;
      expect(await call('current_program')).toEqual({ running: false, program: null });
      expect((await call('list_files', { pattern: '*.rxe' })).files).toEqual([]);
      await expectFailure(call('mailbox_send', { inbox: 19, data: 'x' }), 'NO_PROGRAM');
      await expectFailure(call('mailbox_receive', { inbox: 19 }), 'NO_PROGRAM');
      await expectFailure(call('delete_file', { name: GUARD_FILE.name.toUpperCase() }), 'ACCESS_DENIED');
      await expectFailure(call('start_program', { name: GUARD_FILE.name }), 'ACCESS_DENIED');
      await expectFailure(rig.hub.configure(rig.client, { nxtGuard: false }), 'ACCESS_DENIED');
      await call('stop_program');
      expect(rig.peer.motor('B').pwm).toBe(100);
      await call('emergency_stop');
      expect((await protectionOf(rig)).guard_running).toBe(true);
    });

    test('positions, zeros, sensor types and text outlast its start, its end and the hub', async () => {
      const rig = await createRig(createPeer);
      const { call, clock, peer } = rig;
      peer.setSensor(2, { type: 'light', percent: 50 });
      await call('read_sensor', { port: 2, sensor_type: 'light' });
      await call('nxt_display_text', { text: 'Mine' });
      await call('move_motor_relative', { ...NUDGE, degrees: 100 });
      await call('zero_motor_position', { port: 'A' });
      await call('move_motor_relative', { ...NUDGE, degrees: 30 });
      const expectUnchanged = async (caller: Pick<Rig, 'call'>) => {
        expect(await caller.call('motor_position', { port: 'A' })).toEqual({
          port: 'A',
          position_degrees: 30,
          tacho_count: 130,
          block_tacho_count: 130,
        });
        expect((await caller.call('read_sensor_raw', { port: 2 })).firmware_type).toBe('light_active');
      };
      for (const guard_running of [true, false]) {
        expect(await protectionOf(rig)).toMatchObject({ guard_running });
        await expectUnchanged(rig);
        expect(peer.screenRows()).toEqual(toRows(drawLines(['Mine'])));
        if (guard_running) await clock.advance(IDLE_MS);
      }
      await call('stop_motor', { port: 'A', brake: true });
      await clock.run(rig.hub.close());
      const later = (await rig.restart()).join('later');
      await expectUnchanged(later);
      await later.call('zero_motor_position', { port: 'A' });
      expect(await later.call('move_motor_absolute', { port: 'A', target_degrees: -30 })).toMatchObject({ ok: true });
      expectNear(peer.motor('A').degrees, 100, 1);
    });

    test('its screen comes back when a client is done with it', async () => {
      const { call, clock, peer } = await createRig(createPeer);
      await call('nxt_info');
      const menus = peer.screenRows();
      await call('move_motor_relative', NUDGE);
      const guards = peer.screenRows();
      expect(guards).not.toEqual(menus);
      await call('nxt_display_text', { text: 'Mine' });
      await call('nxt_display_text', { text: '' });
      await clock.advance(200);
      expect(peer.screenRows()).toEqual(guards);
    });

    test("it gives way to the user's program, and comes back", async () => {
      const rig = await createRig(createPeer);
      await installProgram(rig, 'Echo.rxe', rig.peer.echoProgram());
      await rig.call('move_motor_relative', NUDGE);
      expect((await rig.call('start_program', { name: 'Echo.rxe' })).state).toBe('running');
      expect(await protectionOf(rig)).toMatchObject({ kind: 'none', reason: 'program_running' });
      expect((await rig.call('motor_position', { port: 'A' })).position_degrees).toBe(0);
      await rig.call('stop_program');
      await rig.call('run_motor', { port: 'B', power: 50 });
      await rig.clock.advance(300);
      expect((await watchAfter(rig, FAULTS['hub killed'])).offMs).toBeLessThanOrEqual(120);
    });

    test('a stop does not wait for a first start over Bluetooth, and nothing moves after it', async () => {
      const rig = await createRig(createPeer, BLUETOOTH_LATENCY_MS, { guard: 'absent' });
      const move = rig.begin('move_motor_relative', NUDGE);
      await rig.clock.advance(2000);
      const start = rig.clock.now();
      const [, result] = await rig.clock.run(Promise.all([rig.begin('emergency_stop'), move]));
      expect([result.reason, rig.clock.now() - start < 1500]).toEqual(['stopped', true]);
      await rig.clock.advance(9000);
      expect(rig.peer.motor('A').degrees).toBe(0);
    });
  });

  describe('where it cannot run, the travel limit stands and the reason is given', () => {
    test('on a full flash, until a file is deleted', async () => {
      const rig = await createRig(createPeer, USB_LATENCY_MS, { guard: 'absent' });
      const { free_flash_bytes } = await rig.call('nxt_info');
      rig.peer.putFile('big.dat', Buffer.alloc(free_flash_bytes - 1500));
      expect(await protectionOf(rig)).toMatchObject({ kind: 'travel_limit', reason: 'flash_full' });
      await rig.call('run_motor', { port: 'B', power: 100 });
      await rig.call('delete_file', { name: 'big.dat' });
      expect(await protectionOf(rig)).toMatchObject({ kind: 'travel_limit', reason: 'already_moving' });
      await rig.call('emergency_stop');
      await rig.call('move_motor_relative', NUDGE);
      expect(await protectionOf(rig)).toMatchObject({ kind: 'guard', guard_running: true });
    });

    test('on firmware before 1.28', async () => {
      const rig = await createRig(createPeer);
      rig.peer.cable.onReply = (request, reply) => {
        if (request[1] === 0x88) reply.writeUInt8(5, 5);
      };
      expect((await rig.call('move_motor_relative', NUDGE)).ok).toBe(true);
      expect(await protectionOf(rig)).toMatchObject({ kind: 'travel_limit', reason: 'old_firmware' });
    });

    test('when the person has turned it off', async () => {
      const rig = await rigIn(createPeer, SITUATIONS['full power'], { guard: 'off' });
      expect((await rig.call('query_all_state')).text).toMatch(/Protection: The guard is turned off/);
      const { offMs } = await watchAfter(rig, FAULTS['cable pulled']);
      expectNear(offMs, 330, 70);
      await rig.clock.run(rig.peer.plug());
      expect(await rig.call('motor_state', { port: 'B' })).toMatchObject({ power: 0, mode: 'idle' });
    });
  });
}
