// A move that is asked for while a change to the robot is still being stored.
import { expect, test } from 'vitest';
import { sleep } from '#main/platform/clock';
import { VirtualClock } from '#main/platform/virtual-clock';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { openEv3Hub } from '../support/ev3-hub';

const WRITE_MS = 300;

async function start() {
  const clock = new VirtualClock();
  const { host, store } = await openEv3Hub({ clock }, {});
  const { call } = host();
  await clock.run(call('ev3_robot_pose'));
  const write = store.write.bind(store);
  store.write = (...args) => sleep(clock, WRITE_MS).then(() => write(...args));
  return { clock, call };
}

test('it has the new wheels, and the new pose has all of it', async () => {
  const { clock, call } = await start();
  const saving = call('ev3_set_robot_profile', { wheel_diameter_mm: 112 });
  await clock.advance(WRITE_MS / 3);
  await clock.run(Promise.all([saving, call('ev3_drive_distance', { distance_cm: 20 })]));
  expectNear((await clock.run(call('ev3_robot_pose'))).x_cm, 20, 0.5);
});

test('it keeps to the new soft limits', async () => {
  const { clock, call } = await start();
  const saving = call('ev3_set_joint', { name: 'arm', port: 'A', min_degrees: 0, max_degrees: 90 });
  await clock.advance(WRITE_MS);
  await expectFailure(clock.run(call('ev3_move_motor', { port: 'A', degrees: 720 })), 'SOFT_LIMIT');
  expect(await clock.run(saving)).toMatchObject({ joints: [{ position_degrees: 0 }] });
});

test('a stop does not wait for the disk, and calls the move off', async () => {
  const { clock, call } = await start();
  const saving = call('ev3_set_robot_profile', { wheel_diameter_mm: 112 });
  const moving = call('ev3_drive_distance', { distance_cm: 20 });
  await clock.advance(10);
  await clock.run(call('stop'));
  expect(clock.now()).toBeLessThan(WRITE_MS);
  expect((await clock.run(Promise.all([moving, saving])))[0]).toMatchObject({ ok: false, reason: 'stopped' });
  expect(await clock.run(call('ev3_robot_pose'))).toMatchObject({ x_cm: 0 });
});
