import { expect, test } from 'vitest';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import type { Body, BodyFactory } from '../support/bodies';
import { TruePath } from '../support/paths';

function followPath({ degrees, follow }: Body) {
  const path = new TruePath(degrees);
  follow(() => path.step());
  return path;
}

async function expectAtRest({ degrees, wait }: Body) {
  await wait(700);
  const before = [degrees('A'), degrees('B'), degrees('C')];
  await wait(150);
  for (const [index, port] of (['A', 'B', 'C'] as const).entries()) expectNear(degrees(port), before[index] ?? NaN, 1);
}

export function drivingSuite(createBody: BodyFactory) {
  test('a drive that takes over 5 s arrives, straight, with no timeout given', async () => {
    const body = await createBody();
    const path = followPath(body);
    const result = await body.call('drive_distance', { distance_cm: 150 });
    expect(result.ok).toBe(true);
    expectNear(result.travelled_cm, 150, 0.3);
    expectNear(path.pose.x, 150, 0.3);
    expectNear(Math.max(...path.poses.map(({ y }) => Math.abs(y))), 0, 2);
    expectNear(result.pose.y_cm, path.pose.y, 1);
  });

  test('an arc keeps to its circle, and drive_to goes back to a point and a heading', async () => {
    const body = await createBody();
    const path = followPath(body);
    const arc = await body.call('drive_arc', { radius_cm: 20, degrees: -90 });
    expect(arc.ok).toBe(true);
    expectNear(arc.travelled_cm, 31.4, 0.3);
    expectNear(arc.turned_degrees, -90, 2);
    expectNear(path.strayFromCircle(-20), 0, 0.5);
    expect(await body.call('drive_to', { x_cm: 5, y_cm: 0, heading_degrees: 45, power: 60 })).toMatchObject({
      ok: true,
    });
    expectNear(Math.hypot(path.pose.x - 5, path.pose.y), 0, 1);
    expectNear(((path.pose.heading % 360) + 360) % 360, 45, 2.5);
  });

  test('moves take negative and fractional values, and 0 for one motor of several', async () => {
    const { call, degrees, landsWithin } = await createBody();
    const ports = ['A', 'B', 'C'];
    const moved = await call('move_motors_relative', { ports, powers: [30.4, -40, 0], degrees: [-90.4, -45, 50] });
    expect(moved.ok).toBe(true);
    for (const [port, expected] of [
      ['A', -90.4],
      ['B', 45],
      ['C', 0],
    ] as const)
      expectNear(degrees(port), expected, landsWithin);
    expect(moved.motors.map(({ travelled_degrees }) => Math.sign(travelled_degrees))).toEqual([-1, -1, 0]);
    const zero = degrees('A');
    await call('zero_motor_position', { port: 'A' });
    await call('move_motors_absolute', { ports: ['A'], powers: [50], target_degrees: [120.5] });
    expectNear(degrees('A'), zero + 120.5, landsWithin + 0.5);
    await expectFailure(call('run_motors', { ports, powers: [0, 0, 0] }), 'INVALID_ARGUMENT', /cannot all be 0/);
  });

  test('motors moved together keep their shares all the way', async () => {
    const { call, degrees, follow, landsWithin } = await createBody();
    let worst = 0;
    follow(() => (worst = Math.max(worst, Math.abs(degrees('A') * 4 + degrees('C')) / 4)));
    await call('move_motors_relative', { ports: ['A', 'C'], powers: [60, 60], degrees: [-120, 480], together: true });
    expectNear(degrees('C'), 480, landsWithin);
    // Each by itself, A would be 90° ahead.
    expectNear(worst, 0, 4 * landsWithin);
  });

  test('a run steers, belongs to its owner, and ends at a stop and with its owner', async () => {
    const body = await createBody();
    const { call, rival, degrees, wait } = body;
    await call('drive_sync', { left_port: 'B', right_port: 'C', power: 40, turn_ratio: 25 });
    await wait(1200);
    expectNear(degrees('B') / degrees('C'), 0.5, 0.05);
    await expectFailure(rival('drive_distance', { distance_cm: 5 }), 'PORT_BUSY', /host/);
    expect(await rival('stop_motors', { ports: ['B', 'C'], brake: true })).toMatchObject({ ok: true });
    await expectAtRest(body);

    await call('run_motors', { ports: ['A', 'B'], powers: [-30, 0] });
    const [a, b] = [degrees('A'), degrees('B')];
    await wait(500);
    expect(degrees('A')).toBeLessThan(a - 80);
    expectNear(degrees('B'), b, 2);
    body.leave();
    await expectAtRest(body);
  });

  test('one call drives until 20 cm from a wall', async () => {
    const body = await createBody();
    const path = followPath(body);
    body.follow(() => body.sense({ isPressed: false, distanceCm: 45 - path.pose.x }));
    const result = await body.call('run_motors_until_sensor', {
      ports: ['B', 'C'],
      powers: [30, 30],
      sensor_port: 4,
      sensor_type: 'ultrasonic',
      condition: 'lte',
      threshold: 20,
    });
    expect(result).toMatchObject({ ok: true, reason: 'sensor_reached' });
    expectNear(45 - path.pose.x, 19.5, 1.5);
  });

  test('a stall cuts the drive within its time', async () => {
    const body = await createBody();
    body.setEndStops('A', -Infinity, 40);
    const start = body.clock.now();
    const result = await body.call('move_motors_relative', { ports: ['A'], powers: [30], degrees: [360] });
    expect(result).toMatchObject({ ok: false, reason: 'stalled' });
    expect(body.clock.now() - start).toBeLessThan(2500);
  });

  test('the profile and the pose outlive the hub, and the loss of the counters is told', async () => {
    const { call, restart, loseCounters, degrees, landsWithin } = await createBody();
    await call('set_robot_profile', { wheel_diameter_mm: 112, left_reversed: true, sensor_mounts: '4:8:-2:0' });
    await call('drive_distance', { distance_cm: 10 });
    expectNear(degrees('B'), -102.3, landsWithin);
    await restart();
    expect(await call('get_robot_profile')).toMatchObject({
      wheel_diameter_mm: 112,
      saved: true,
      sensor_mounts: [{ port: 4, ahead_cm: 8, left_cm: -2, heading_degrees: 0 }],
    });
    const kept = await call('robot_pose');
    expectNear(kept.x_cm, 10, 0.5);
    expect(kept.note ?? '').not.toMatch(/lost/);

    await restart(loseCounters);
    await expectFailure(call('drive_to', { x_cm: 10, y_cm: 0 }), 'NO_REFERENCE', /lost its counters/);
    expect(await call('robot_pose')).toMatchObject({ x_cm: 0, note: expect.stringMatching(/lost its counters/) });
    expect((await call('robot_pose', { reset: true })).note ?? '').not.toMatch(/lost/);
  });

  test('drive_to does not go on from an origin that somebody else has set', async () => {
    const { call, resetPoseAfter } = await createBody();
    await call('robot_pose');
    const reset = resetPoseAfter(1200);
    expect(await call('drive_to', { x_cm: 30, y_cm: 0, heading_degrees: 90 })).toMatchObject({
      ok: false,
      reason: 'stopped',
      note: expect.stringMatching(/reset the pose/),
      pose: { heading_degrees: expect.closeTo(0, -1) },
    });
    await reset;
    await expectFailure(call('drive_to', { x_cm: 0, y_cm: 0 }), 'NO_REFERENCE', /reset the pose/);
  });

  test('a log follows the pose', async () => {
    const { call, prefix, wait } = await createBody();
    const name = `${prefix.replace('_', ':')}pose:x_cm`;
    const { job_id } = await call('log_start', { channels: [name], interval_ms: 50, duration_seconds: 5 });
    await call('drive_distance', { distance_cm: 10 });
    await wait(500);
    expect(await call('log_summary', { job_id })).toMatchObject({
      channels: [{ name, first: 0, last: expect.closeTo(10, 0), settled_ms: expect.any(Number) }],
    });
  });
}
