import { expect, test } from 'vitest';
import type { ReplyFault } from '#main/devices/nxt/transports/cable';
import type { PeerFactory } from '../support/peer';
import { createRig } from '../support/rig';
import { expectFailure, expectNear, expectStill } from './expectations.suite';

export function linkSuite(createPeer: PeerFactory) {
  test('identifies the brick', async () => {
    const { call, peer, clock } = await createRig(createPeer);
    peer.setBattery(7200);
    await clock.advance(1000);
    const info = await call('nxt_info');
    expect(info).toMatchObject({ protocol_version: '1.124', firmware_version: '1.29' });
    expect(info.bluetooth_address).toMatch(/^([0-9A-F]{2}:){5}[0-9A-F]{2}$/);
    expectNear(info.battery_mv, 7200, 14);
    expect(info.free_flash_bytes).toBeGreaterThan(90_000);
    expect(await call('keep_alive')).toEqual({ ok: true, sleep_timeout_ms: 600_000 });
  });

  test('renames the brick twice in a row', async () => {
    const { call } = await createRig(createPeer);
    await call('set_brick_name', { name: 'First' });
    await call('set_brick_name', { name: 'Fifteen letters' });
    expect((await call('nxt_info')).name).toBe('Fifteen letters');
  });

  test.each<ReplyFault>([
    { kind: 'drop' },
    { kind: 'delay', ms: 700 },
    { kind: 'delay', ms: 1700 },
    { kind: 'shorten', length: 9 },
  ])('a reply that is %j shifts no later one', async (fault) => {
    const { call, begin, peer, clock } = await createRig(createPeer);
    await call('move_motors_absolute', { ports: ['A', 'B'], powers: [50, 50], target_degrees: [30, 60] });
    peer.cable.faults.push(fault);
    const rows = await clock.run(
      Promise.all((['A', 'B', 'C', 'A'] as const).map((port) => begin('motor_position', { port }))),
    );
    expect(rows.map((row) => row.position_degrees)).toEqual([30, 60, 0, 30]);
    expect(peer.cable.faults).toEqual([]);
  });

  test('reconnects after an unplug and after a power cycle', async () => {
    const { call, peer, clock } = await createRig(createPeer);
    peer.setSensor(4, { type: 'ultrasonic', distanceCm: 42 });
    await call('move_motor_absolute', { port: 'A', target_degrees: 45, brake: false });
    peer.unplug();
    await expectFailure(call('nxt_info'), 'BRICK_NOT_FOUND');
    await clock.run(peer.plug());
    expect((await call('motor_position', { port: 'A' })).position_degrees).toBe(45);
    await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' });
    await clock.run(peer.powerCycle());
    expect((await call('motor_position', { port: 'A' })).position_degrees).toBe(0);
    expect((await call('query_all_state', { format: 'json' })).sensors?.[3]).toMatchObject({ value: 42 });
  });

  test('a move that loses its cable fails, and a reconnect does not resume it', async () => {
    const rig = await createRig(createPeer);
    rig.clock.after(500, () => rig.peer.unplug());
    await expectFailure(rig.call('move_motor_relative', { port: 'A', power: 30, degrees: 5000 }), 'DISCONNECTED');
    await rig.clock.run(rig.peer.plug());
    await rig.clock.advance(1500);
    expectStill(rig);
    expect(rig.peer.motor('A').degrees).toBeLessThan(500);
  });

  test('reads and a log go on during a move', async () => {
    const { call, begin, clock, peer } = await createRig(createPeer);
    peer.setSensor(1, { type: 'touch', pressed: true });
    const move = begin('move_motor_relative', { port: 'A', power: 40, degrees: 720 });
    const { job_id } = await call('log_start', {
      channels: ['motor:a', 'Battery_mV', 'sensor:1:touch'],
      interval_ms: 50,
      duration_seconds: 1,
    });
    const start = clock.now();
    await call('query_all_state');
    expect(clock.now() - start).toBeLessThan(80);
    await clock.advance(300);
    expect((await call('log_export', { job_id })).sample_count).toBeGreaterThan(5);
    await clock.run(move);
    expect(await call('log_status', { job_id })).toMatchObject({ state: 'completed', sample_count: 20, error: null });
    const [header, ...rows] = (await call('log_export', { job_id })).content
      .trimEnd()
      .split('\r\n')
      .map((line) => line.split(','));
    expect(header).toEqual(['elapsed_ms', 'motor:A', 'battery_mv', 'sensor:1:touch']);
    expectNear(Number(rows[19]?.[0]), 950, 5);
    expectNear(Number(rows[19]?.[1]) - Number(rows[9]?.[1]), 198, 8);
    expect(rows[0]?.[3]).toBe('1');
  });

  test('a log that loses the brick fails and keeps its samples, for the next hub too', async () => {
    const { call, clock, peer, restart } = await createRig(createPeer);
    const { job_id } = await call('log_start', { channels: ['motor:A'] });
    await clock.advance(450);
    peer.unplug();
    await clock.advance(200);
    const later = (await restart()).join('later');
    expect(await later.call('log_status', { job_id })).toMatchObject({
      state: 'failed',
      sample_count: 5,
      error: expect.stringMatching(/^DISCONNECTED/),
    });
    expect((await later.call('log_export', { job_id })).content).toMatch(/^elapsed_ms,motor:A\r\n(\d+,0\r\n){5}$/);
    await expectFailure(later.call('log_status', { job_id: '../settings' }), 'JOB_NOT_FOUND');
  });
}
