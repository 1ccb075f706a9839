import { expect, test } from 'vitest';
import type { ToolInput, ToolName } from '#shared/catalog';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { createHubRig } from '../support/rig';

/** The rig checks results against the schemas, which declare `simulated`. */
async function simulator(connection = 'sim') {
  const rig = await createHubRig();
  return { ...rig, ...rig.join('host', { NXT_CONNECTION: connection }) };
}

const near = { sensor_port: 4, sensor_type: 'ultrasonic', condition: 'lte', threshold: 20 } as const;

test.each<[ToolName, ToolInput<ToolName>]>([
  ['move_motor_relative', { port: 'C', power: 40, degrees: 2000 }],
  ['move_motor_relative', { port: 'C', power: -40, degrees: 2000 }],
  ['move_motor_relative', { port: 'C', power: 20, degrees: 45 }],
  ['zero_motor_position', { port: 'C' }],
  ['move_motor_absolute', { port: 'C', target_degrees: -90, power: 20 }],
  ['run_motor', { port: 'C', power: -30 }],
  ['run_motors', { ports: ['B', 'C'], powers: [30, -30] }],
  ['run_motor_until_sensor', { port: 'B', power: 40, sensor_port: 1, sensor_type: 'touch', condition: 'pressed' }],
  ['run_motors_until_sensor', { ports: ['B', 'C'], powers: [40, 40], ...near }],
  ['run_motor_until_sensor', { port: 'B', power: 40, ...near }],
  ['cycle_motor_on_touch', { port: 'C', touch_port: 1, cycles: 5 }],
])('%s %j succeeds from the start of the default world', async (tool, args) => {
  const { call, clock } = await simulator();
  const result = await call(tool, args);
  expect(result).toMatchObject({ ok: true, simulated: true });
  expect(result).not.toMatchObject({ elapsed_seconds: 0 });
  await clock.advance(3000);
  expect((await call('query_all_state', { format: 'json' })).motors?.map(({ last_stop }) => last_stop)).not.toContain(
    'stalled',
  );
});

test('the robot crosses the colours, stops at the wall, and a reset takes it back', async () => {
  const { call } = await simulator();
  await call('run_motors', { ports: ['B', 'C'], powers: [60, 60] });
  const { samples } = await call('sensor_stream', {
    port: 3,
    sensor_type: 'color',
    sample_interval_ms: 50,
    max_samples: 200,
  });
  const seen = new Set(samples.map(({ reading }) => typeof reading.value === 'object' && reading.value.name));
  expect([...seen]).toEqual(['WHITE', 'BLACK', 'BLUE', 'GREEN', 'YELLOW', 'RED']);
  const state = await call('simulator_state');
  expect(state).toMatchObject({ touching: true, collisions: 1, distance_ahead_cm: 4 });
  expectNear(state.pose.x_cm, 128, 0.2);

  expect(await call('simulator_reset')).toMatchObject({
    pose: { x_cm: 0, y_cm: 0, heading_degrees: 0 },
    collisions: 0,
  });
  expect(await call('motor_state', { port: 'B' })).toMatchObject({ rotation_count: 0, activity: 'idle' });
  expect(await call('drive_distance', { distance_cm: 10 })).toMatchObject({ ok: true, pose: { x_cm: 10 } });
});

test.each([90, -90])('a 50 cm square with turns of %d fits the default world', async (degrees) => {
  const { call } = await simulator();
  for (let side = 0; side < 4; side++) {
    await call('drive_distance', { distance_cm: 50 });
    await call('turn_in_place', { degrees });
  }
  const { pose, collisions } = await call('simulator_state');
  expect(collisions).toBe(0);
  expectNear(Math.hypot(pose.x_cm, pose.y_cm), 0, 1);
});

test('injected faults show as they would on a brick', async () => {
  const { call } = await simulator('sim:open');
  await call('simulator_fault', { fault: 'block_motor', port: 'B' });
  expect(await call('drive_distance', { distance_cm: 20 })).toMatchObject({ ok: false, reason: 'stalled' });
  await call('simulator_fault', { fault: 'unplug' });
  await expectFailure(call('nxt_info'), 'BRICK_NOT_FOUND', /unplugged/);
  await call('simulator_reset');
  expect((await call('drive_distance', { distance_cm: 20 })).ok).toBe(true);
  await call('simulator_fault', { fault: 'power_cycle' });
  expect((await call('motor_position', { port: 'B' })).position_degrees).toBe(0);
});

test('simulator tools refuse a real connection', async () => {
  await expectFailure((await simulator('usb')).call('simulator_reset'), 'NOT_SIMULATED');
});

test('a client stays with the brick of its first call, whatever the window picks', async () => {
  const { hub, join } = await createHubRig();
  const { client: person } = join('the window', {}, 'person');
  await hub.call(person, 'choose_brick', { connection: 'sim:line' });
  const early = join('early');
  await early.call('nxt_info');
  await hub.call(person, 'choose_brick', { connection: 'sim:open' });
  expect((await early.call('simulator_state')).world).toBe('line');
  expect((await join('late').call('simulator_state')).world).toBe('open');
});
