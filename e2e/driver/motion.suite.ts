import { expect, test } from 'vitest';
import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import { scoreTrace } from '../support/moves';
import type { PeerFactory } from '../support/peer';
import { BLUETOOTH_LATENCY_MS, createRig, ROBOT_LOAD, USB_LATENCY_MS } from '../support/rig';
import { expectNear, expectStill } from './expectations.suite';

export function motionSuite(createPeer: PeerFactory) {
  test('a relative move in reverse reports magnitudes, once it has settled', async () => {
    const { call, peer } = await createRig(createPeer);
    expect(await call('move_motor_relative', { port: 'C', power: -60, degrees: 200 })).toEqual({
      ok: true,
      port: 'C',
      power: -60,
      requested_ticks: 200,
      travelled_ticks: 200,
      overshoot_ticks: 0,
      start_tacho: 0,
      end_tacho: -200,
      brake: true,
    });
    expectNear(peer.motor('C').degrees, -200, 1);
    expect(await call('motor_state', { port: 'C' })).toMatchObject({
      running: false,
      brake_mode: true,
      activity: 'holding',
      owner: 'host',
    });
    expect(await call('wait_motors', { ports: ['C'] })).toMatchObject({
      ok: true,
      reason: 'stopped',
      elapsed_seconds: 0,
    });
  });

  test('absolute moves count from the zero', async () => {
    const { call, peer } = await createRig(createPeer);
    await call('move_motor_relative', { port: 'A', power: 50, degrees: 100 });
    expect(await call('zero_motor_position', { port: 'A' })).toEqual({ ok: true, port: 'A', position_degrees: 0 });
    const result = await call('move_motor_absolute', { port: 'A', target_degrees: -90, brake: false });
    expect(result).toMatchObject({ ok: true, start_degrees: 0, actual_degrees: -90, error_degrees: 0, power: 20 });
    expectNear(peer.motor('A').degrees, 10, 1);
    expect(await call('motor_state', { port: 'A' })).toMatchObject({
      mode: 'idle',
      brake_mode: false,
      activity: 'idle',
    });
  });

  test.each([
    [USB_LATENCY_MS, true, 1],
    [USB_LATENCY_MS, false, 1],
    [BLUETOOTH_LATENCY_MS, true, 3],
    [BLUETOOTH_LATENCY_MS, false, 3],
  ])('forty moves of 9 degrees make a turn (latency %d, brake %s)', async (latency, brake, tolerance) => {
    const { call, peer } = await createRig(createPeer, latency);
    peer.setLoad('B', ROBOT_LOAD);
    for (let count = 0; count < 40; count++)
      await call('move_motor_relative', { port: 'B', power: 50, degrees: 9, brake });
    expectNear(peer.motor('B').degrees, 360, tolerance);
    expect((await call('motor_state', { port: 'B' })).mode).toBe(brake ? 'on|brake' : 'idle');
  });

  test.each([
    [USB_LATENCY_MS, 1],
    [BLUETOOTH_LATENCY_MS, 5],
  ])('three motors land together while all eight sources are logged (latency %d)', async (latency, tolerance) => {
    const { call, peer, clock } = await createRig(createPeer, latency);
    peer.setSensor(3, { type: 'color', color: 'RED' });
    peer.setSensor(4, { type: 'ultrasonic', distanceCm: 80 });
    peer.setLoad('B', ROBOT_LOAD);
    const sensors = ['sensor:1:touch', 'sensor:2:light', 'sensor:3:color', 'sensor:4:ultrasonic'];
    await call('log_start', {
      channels: ['battery_mv', 'motor:A', 'motor:B', 'motor:C', ...sensors],
      interval_ms: 10,
      duration_seconds: 60,
    });
    for (const target_degrees of [
      [720, -90, 45],
      [710, 400, -300],
      [0, 0, 0],
    ]) {
      expect(
        (await call('move_motors_absolute', { ports: ['A', 'B', 'C'], powers: [100, 40, 75], target_degrees })).ok,
      ).toBe(true);
      await clock.advance(300);
      MOTOR_PORTS.forEach((port, index) =>
        expectNear(peer.motor(port).degrees, target_degrees[index] ?? NaN, tolerance),
      );
    }
  });

  test.each([{}, ROBOT_LOAD])(
    'three motors over Bluetooth land without oscillating, with the load %j',
    async (load) => {
      const rig = await createRig(createPeer, BLUETOOTH_LATENCY_MS);
      for (const port of MOTOR_PORTS) rig.peer.setLoad(port, load);
      const { job_id } = await rig.call('log_start', { channels: ['motor:A', 'battery_mv'], duration_seconds: 300 });
      for (const degrees of [10, 10, 10, 45, 90, 360, 10, 10]) {
        const traces = MOTOR_PORTS.map((port) => rig.trace(port));
        const each = (value: number) => [value, value, value];
        expect(
          (
            await rig.call('move_motors_relative', {
              ports: [...MOTOR_PORTS],
              powers: each(40),
              degrees: each(degrees),
            })
          ).ok,
        ).toBe(true);
        for (const finish of traces) {
          const { swings, error } = scoreTrace(finish(), degrees, 1);
          expect(swings).toBeLessThanOrEqual(2);
          expectNear(error, 0, 5);
        }
      }
      expect((await rig.call('log_stop', { job_id })).note).toMatch(/cannot keep up/);
    },
  );

  test('a move that times out says how far it got', async () => {
    const { call, peer } = await createRig(createPeer);
    const result = await call('move_motors_relative', {
      ports: ['A'],
      powers: [30],
      degrees: [5000],
      timeout_seconds: 1,
    });
    expect(result).toMatchObject({ ok: false, reason: 'timeout' });
    expectNear(result.motors[0]?.travelled_degrees, peer.motor('A').degrees, 1);
    expectNear(peer.motor('A').degrees, 297, 15);
  });

  test('a hold keeps its position under a weight that comes later, and moves go on from there', async () => {
    const { call, peer, clock } = await createRig(createPeer);
    await call('stop_motor', { port: 'A', brake: true });
    peer.setLoad('A', { torque: -0.1, inertia: 0.002 });
    await clock.advance(1500);
    expectNear(peer.motor('A').degrees, 0, 2);
    for (const target_degrees of [90, 100, -45, -50, 0]) {
      expect((await call('move_motor_absolute', { port: 'A', target_degrees, power: 60 })).ok).toBe(true);
      await clock.advance(1500);
      expectNear(peer.motor('A').degrees, target_degrees, 2);
    }
  });

  test('a move can start from a run in the other direction', async () => {
    const { call, peer, clock } = await createRig(createPeer);
    await call('run_motor', { port: 'A', power: 90 });
    await clock.advance(800);
    expect((await call('move_motor_absolute', { port: 'A', target_degrees: 300, power: 75 })).ok).toBe(true);
    expectNear(peer.motor('A').degrees, 300, 1.5);
  });

  test.each([2, 15, 60])(
    'a regulated run at power %d keeps its speed under load while its limit is renewed',
    async (power) => {
      const rig = await createRig(createPeer);
      rig.peer.setLoad('B', { friction: 0.1 });
      expect(await rig.call('run_motor', { port: 'B', power })).toEqual({
        ok: true,
        port: 'B',
        power,
        regulated: true,
        stops_after_seconds: 300,
      });
      await rig.clock.advance(2500);
      const finish = rig.trace('B');
      await rig.clock.advance(3000);
      const trace = finish();
      expectNear(((trace.at(-1)?.degrees ?? NaN) - (trace[0]?.degrees ?? NaN)) / 3, power * 9.9, 3);
      expect(Math.min(...trace.map(({ pwm }) => pwm))).toBeGreaterThan(15);
      for (const { degreesPerSecond } of trace) expectNear(degreesPerSecond, power * 9.9, 35);
    },
  );

  test('stopping one motor of a group leaves the other running, and wait_motors stops it at its timeout', async () => {
    const rig = await createRig(createPeer);
    await rig.call('run_motors', { ports: ['B', 'C'], powers: [50, -50] });
    await rig.clock.advance(600);
    expect(await rig.call('motor_state', { port: 'C' })).toMatchObject({
      power: -50,
      mode: 'on|brake|regulated',
      regulation_mode: 'speed',
      run_state: 'running',
      running: true,
    });
    expect(await rig.call('stop_motor', { port: 'B' })).toMatchObject({
      ok: true,
      at_rest: false,
      note: expect.stringMatching(/coasts/),
    });
    expect(await rig.call('wait_motors', { ports: ['B'] })).toMatchObject({ ok: true, reason: 'stopped' });
    expectStill(rig, ['B']);
    expectNear(rig.peer.motor('C').degreesPerSecond, -495, 30);
    expect(await rig.call('wait_motors', { ports: ['C'], timeout_seconds: 0.2 })).toMatchObject({
      ok: false,
      reason: 'timeout',
    });
    // The hold may first correct a degree.
    await rig.clock.advance(400);
    expectStill(rig);
  });

  test.each([
    [0, 100, 1, 1],
    [25, 50, 0.5, 1],
    [50, 50, 0, 1],
    [100, 60, -1, 1],
    [-100, -40, 1, -1],
  ])(
    'drive_sync at turn ratio %d and power %d keeps the wheels in step, whatever came before',
    async (turn_ratio, power, left, right) => {
      const { call, peer, clock } = await createRig(createPeer);
      peer.setLoad('B', { ...ROBOT_LOAD, friction: 0.1 });
      await call('move_motor_relative', { port: 'B', power: 75, degrees: 400 });
      await call('drive_sync', { left_port: 'B', right_port: 'C', power, turn_ratio });
      const travel = () => [peer.motor('B').degrees - 400, peer.motor('C').degrees] as const;
      for (let count = 0; count < 60; count++) {
        await clock.advance(50);
        expectNear(travel()[0] * right, travel()[1] * left, 4);
      }
      expect(travel()[1] * right * Math.sign(power)).toBeGreaterThan(Math.min(Math.abs(power), 65) * 9.9 * 2.7);
    },
  );
}
