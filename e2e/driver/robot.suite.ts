import { expect, test } from 'vitest';
import { advancePose } from '#shared/robot/kinematics';
import type { PeerFactory } from '../support/peer';
import { BLUETOOTH_LATENCY_MS, createRig, ROBOT_LOAD, USB_LATENCY_MS, installProgram } from '../support/rig';
import { expectFailure, expectNear } from './expectations.suite';

export function robotSuite(createPeer: PeerFactory) {
  test.each([
    [USB_LATENCY_MS, 40, 1, 2],
    [USB_LATENCY_MS, 100, 1, 2],
    [BLUETOOTH_LATENCY_MS, 40, 3, 3],
  ])('a 50 cm square closes by the true wheel angles (latency %d, power %d)', async (latency, power, cm, degrees) => {
    const { call, peer, clock } = await createRig(createPeer, latency);
    peer.setLoad('B', ROBOT_LOAD);
    peer.setLoad('C', { inertia: 0.001, friction: 0.07 });
    let pose = { x: 0, y: 0, heading: 0 };
    let rolled = [0, 0];
    const follow = () => {
      const [left = 0, right = 0] = (['B', 'C'] as const).map(
        (port) => (peer.motor(port).degrees * Math.PI * 5.6) / 360,
      );
      pose = advancePose(pose, left - (rolled[0] ?? 0), right - (rolled[1] ?? 0), 12);
      rolled = [left, right];
      clock.after(5, follow);
    };
    follow();
    for (let side = 0; side < 4; side++) {
      expectNear((await call('drive_distance', { distance_cm: 50, power })).travelled_cm, 50, 0.2);
      if (side === 1) expectNear(Math.hypot(pose.x - 50, pose.y - 50), 0, cm);
      expectNear((await call('turn_in_place', { degrees: 90, power })).turned_degrees, 90, 1.5);
    }
    expectNear(Math.hypot(pose.x, pose.y), 0, cm);
    expectNear(pose.heading, 0, degrees);
    const reckoned = await call('robot_pose');
    expectNear(Math.hypot(reckoned.x_cm - pose.x, reckoned.y_cm - pose.y), 0, 0.7);
  });

  test('the profile sets ports, direction and gearing, and outlives the hub', async () => {
    const { call, peer, hub, clock, restart } = await createRig(createPeer);
    expect(await call('get_robot_profile')).toMatchObject({ left_port: 'B', wheel_diameter_mm: 56, saved: false });
    await expectFailure(call('set_robot_profile', { left_port: 'C' }), 'INVALID_ARGUMENT', /both be C/);
    await call('set_robot_profile', {
      left_port: 'A',
      left_reversed: true,
      gear_ratio: 3,
      wheel_diameter_mm: 81.6,
      sensors: '2:light',
    });
    await clock.run(hub.close());
    const later = (await restart()).join('later');
    expect(await later.call('get_robot_profile')).toMatchObject({
      left_port: 'A',
      right_port: 'C',
      sensors: '2:light',
      saved: true,
    });
    expect(await later.call('drive_distance', { distance_cm: -10 })).toMatchObject({
      ok: true,
      travelled_cm: -10,
      pose: { x_cm: -10 },
    });
    expectNear(peer.motor('A').degrees, 421.3, 1);
    expectNear(peer.motor('C').degrees, -421.3, 1);
  });

  test('the pose outlasts a pulled cable, and a program ends it, which drive_to does not pass over', async () => {
    const rig = await createRig(createPeer);
    const { call, peer, clock } = rig;
    await installProgram(rig, 'echo.rxe', peer.echoProgram());
    await call('drive_distance', { distance_cm: 10 });
    peer.unplug();
    await clock.advance(1500);
    await clock.run(peer.plug());
    expect(await call('robot_pose')).toMatchObject({ x_cm: 10 });

    await call('start_program', { name: 'echo.rxe' });
    await call('stop_program');
    await expectFailure(call('drive_to', { x_cm: 0, y_cm: 0 }), 'NO_REFERENCE', /robot_pose/);
    expect(await call('robot_pose')).toMatchObject({ x_cm: 0, note: expect.stringMatching(/lost its counters/) });
    expect(await call('drive_to', { x_cm: 5, y_cm: 0 })).toMatchObject({ ok: true, pose: { x_cm: 5 } });
  });

  test('a motor that still coasts gets no limits, and one with limits brakes at every stop', async () => {
    const { call, clock } = await createRig(createPeer);
    const runAndLetGo = async () => {
      await call('run_motor', { port: 'A', power: 100 });
      await clock.advance(700);
      return call('stop_motor', { port: 'A' });
    };
    const joint = { name: 'arm', port: 'A', max_degrees: 5000 } as const;
    await runAndLetGo();
    await expectFailure(call('set_joint', joint), 'PORT_BUSY', /still turning/);
    await clock.advance(3000);
    await call('set_joint', joint);
    expect(await runAndLetGo()).toMatchObject({ ok: true, at_rest: true });
  });

  test('ambient light is read with the lamp off', async () => {
    const { call, peer } = await createRig(createPeer);
    peer.setSensor(2, { type: 'light', percent: 90 });
    const read = async (sensor_type: 'light' | 'ambient_light') =>
      (await call('read_sensor', { port: 2, sensor_type })).value;
    const [lit, ambient] = [await read('light'), await read('ambient_light')];
    expect(ambient).toBeLessThan(Number(lit) - 300);
    expect(await read('light')).toBe(lit);
  });

  test('the pose follows any move of the wheels, and zeroing a motor does not disturb it', async () => {
    const { call } = await createRig(createPeer);
    await call('move_motor_relative', { port: 'C', power: 50, degrees: 386 });
    await call('zero_motor_position', { port: 'C' });
    expect(await call('robot_pose')).toEqual({ x_cm: 6, y_cm: 6, heading_degrees: 90.1, origin_age_seconds: 1 });
    expect(await call('robot_pose', { reset: true })).toEqual({
      x_cm: 0,
      y_cm: 0,
      heading_degrees: 0,
      origin_age_seconds: 0,
    });
    expect(await call('turn_in_place', { degrees: 0 })).toMatchObject({ ok: true, turned_degrees: 0 });
  });
}
