import { expect, test } from 'vitest';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import type { Body, BodyFactory } from '../support/bodies';

const ARM = { name: 'arm', port: 'A', gear_ratio: 3, min_degrees: -10, max_degrees: 60 };

/** The furthest that motor A has been, either way. */
function followReach({ degrees, follow }: Body) {
  const reach = { least: 0, most: 0 };
  follow(() =>
    Object.assign(reach, { least: Math.min(reach.least, degrees('A')), most: Math.max(reach.most, degrees('A')) }),
  );
  return reach;
}

export function jointSuite(createBody: BodyFactory) {
  test('a joint moves in its own degrees, and takes up its backlash', async () => {
    const { call, degrees, landsWithin } = await createBody();
    await call('set_joint', { ...ARM, reversed: true, backlash_degrees: 4 });
    expectNear((await call('move_joint', { name: 'ARM', degrees: 40 })).position_degrees, 40, landsWithin / 3 + 0.2);
    expectNear(degrees('A'), -126, landsWithin);
    expectNear(
      (await call('move_joint', { name: 'arm', degrees: 10.5 })).position_degrees,
      10.5,
      landsWithin / 3 + 0.4,
    );
    expectNear(degrees('A'), -25.5, landsWithin + 0.5);
    await expectFailure(call('move_joint', { name: 'claw', degrees: 1 }), 'INVALID_ARGUMENT', /Use arm/);
  });

  test('no call passes a soft limit', async () => {
    const body = await createBody();
    const { call, degrees, wait, landsWithin } = body;
    const reach = followReach(body);
    body.sense({ isPressed: false, distanceCm: 100 });
    await call('set_joint', ARM);
    const motor = { ports: ['A'], powers: [100] };
    await expectFailure(call('move_joint', { name: 'arm', degrees: 61 }), 'SOFT_LIMIT', /from -10 to 60/);
    await expectFailure(call('move_motors_relative', { ...motor, degrees: [200] }), 'SOFT_LIMIT');
    await call('zero_motor_position', { port: 'A' });
    await expectFailure(call('move_motors_absolute', { ...motor, target_degrees: [-40] }), 'SOFT_LIMIT');
    expectNear(degrees('A'), 0, 0.5);

    await call('run_motors', motor);
    await wait(2000);
    expectNear(degrees('A'), 180, landsWithin);
    await call('run_motors', motor);
    await wait(400);
    const search = { sensor_port: 1, sensor_type: 'touch', condition: 'pressed' } as const;
    expect(await call('run_motors_until_sensor', { ...search, ports: ['A'], powers: [-100] })).toMatchObject({
      ok: false,
      reason: 'soft_limit',
    });
    await call('drive_sync', { left_port: 'A', right_port: 'C', power: 100 });
    await wait(2000);
    expectNear(reach.most, 180, landsWithin);
    expectNear(reach.least, -30, landsWithin);
  });

  test('the other motors of a run end with the one that meets its limit', async () => {
    const { call, degrees, wait } = await createBody();
    await call('set_joint', ARM);
    await call('run_motors', { ports: ['A', 'C'], powers: [40, -20] });
    await wait(1800);
    expectNear(degrees('C'), -90, 8);
  });

  test("a host's homing goes no further by being tried again, nor far past a home that is known", async () => {
    const body = await createBody();
    const { call, person, degrees, landsWithin } = body;
    await call('set_joint', { ...ARM, gear_ratio: 1, home: 'end_stop', home_degrees: -15 });
    const notFound = { ok: false, reason: 'max_ticks_reached' };
    for (let tries = 0; tries < 2; tries++)
      expect(await call('home_joint', { name: 'arm', power: 30 })).toMatchObject(notFound);
    expectNear(degrees('A'), -114, landsWithin);

    await person('set_joint', { name: 'arm', home: 'here' });
    await person('home_joint', { name: 'arm' });
    await person('set_joint', { name: 'arm', home: 'end_stop' });
    await call('move_joint', { name: 'arm', degrees: 20 });
    const result = await call('home_joint', { name: 'arm', power: 30 });
    expect(result).toMatchObject(notFound);
    expectNear(result.position_degrees, -25, landsWithin);
  });

  test('only the person widens a limit, or changes what it rests on', async () => {
    const { call, person, restart } = await createBody();
    await call('set_joint', ARM);
    await call('set_joint', { name: 'arm', max_degrees: 50 });
    await restart();
    for (const change of [
      { max_degrees: 51 },
      { drop_limits: true },
      { gear_ratio: 6 },
      { port: 'B' },
      { remove: true },
      { backlash_degrees: 20 },
    ])
      await expectFailure(call('set_joint', { name: 'arm', ...change }), 'ACCESS_DENIED', /Ask the person/);
    await expectFailure(call('home_joint', { name: 'arm' }), 'ACCESS_DENIED');
    await person('set_joint', { name: 'arm', drop_limits: true, max_degrees: 70 });
    expect(await call('move_joint', { name: 'arm', degrees: -20 })).toMatchObject({ ok: true });
    await expectFailure(call('move_joint', { name: 'arm', degrees: 71 }), 'SOFT_LIMIT', /up to 70/);
  });

  test('a joint homes at its end stop, and has to again once the counters are lost', async () => {
    const body = await createBody();
    const { call, degrees, landsWithin } = body;
    body.setEndStops('A', -75, Infinity);
    await call('set_joint', { ...ARM, home: 'end_stop', home_degrees: -15 });
    await expectFailure(call('move_joint', { name: 'arm', degrees: 0 }), 'NO_REFERENCE', /home_joint/);
    await expectFailure(call('run_motors', { ports: ['A'], powers: [20] }), 'NO_REFERENCE');
    expect(await call('home_joint', { name: 'arm' })).toMatchObject({ ok: true });
    await call('move_joint', { name: 'arm', degrees: 20 });
    expectNear(degrees('A'), -75 + 3 * 35, landsWithin + 1);
    await body.restart();
    expectNear((await call('get_robot_profile')).joints?.[0]?.position_degrees, 20, 2);

    await call('set_joint', { name: 'lift', port: 'B', min_degrees: 0, max_degrees: 90 });
    await body.restart(body.loseCounters);
    await expectFailure(call('move_joint', { name: 'lift', degrees: 10 }), 'NO_REFERENCE', /Ask the person/);
  });

  test('a joint homes at a touch sensor, also from on top of it, and gives up without one', async () => {
    const body = await createBody();
    const { call, person, degrees, landsWithin } = body;
    let switchAt = 60;
    body.follow(() => body.sense({ isPressed: degrees('A') >= switchAt, distanceCm: 100 }));
    await call('set_joint', {
      ...ARM,
      min_degrees: 30,
      home: 'touch',
      home_touch_port: 1,
      home_direction: 'max',
      home_degrees: 60,
    });
    for (const place of [60, 20]) {
      switchAt = place;
      await body.wait(100);
      expect(await person('home_joint', { name: 'arm' })).toMatchObject({ ok: true });
      await call('move_joint', { name: 'arm', degrees: 55 });
      expectNear(degrees('A'), place - 15, landsWithin + 6);
    }
    switchAt = Infinity;
    expect(await person('home_joint', { name: 'arm', power: 30 })).toMatchObject({
      ok: false,
      reason: 'max_ticks_reached',
    });
  });
}
