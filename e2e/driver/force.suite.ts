import { describe, expect, test } from 'vitest';
import type { ToolInput, ToolName } from '#shared/catalog';
import type { PeerFactory } from '../support/peer';
import { BLUETOOTH_LATENCY_MS, createRig, ROBOT_LOAD, USB_LATENCY_MS, type Rig } from '../support/rig';
import { expectNear } from './expectations.suite';

/** What just moves the heaviest promised load, at 8 V. */
const LEAST_FORCE = 44;

function kindsOfMotion(power: number): [ToolName, ToolInput<ToolName>][] {
  return [
    ['move_motor_relative', { port: 'B', power, degrees: 720 }],
    ['move_motor_relative', { port: 'B', power, degrees: 8 }],
    ['run_motor', { port: 'B', power }],
    ['drive_sync', { left_port: 'B', right_port: 'C', power }],
    ['run_motor_until_sensor', { port: 'B', power, sensor_port: 1, sensor_type: 'touch', condition: 'pressed' }],
    ['drive_distance', { distance_cm: Math.sign(power) * 100, power: Math.abs(power) }],
  ];
}

async function hardestPush(rig: Rig, [tool, args]: [ToolName, ToolInput<ToolName>]) {
  rig.peer.setLoad('B', { stalled: true });
  const finish = rig.trace('B');
  await rig.call(tool, args);
  await rig.call('wait_motors', { ports: ['B'] });
  return Math.max(...finish().map(({ pwm }) => Math.abs(pwm)));
}

export function forceSuite(createPeer: PeerFactory) {
  describe.each([
    ['USB', USB_LATENCY_MS],
    ['Bluetooth', BLUETOOTH_LATENCY_MS],
  ])('over %s', (_, latency) => {
    test('low power is low force, in every kind of motion', async () => {
      const rig = await createRig(createPeer, latency);
      for (const motion of kindsOfMotion(-15))
        expect(await hardestPush(rig, motion), motion[0]).toBeLessThanOrEqual(LEAST_FORCE);
    });

    test('a slow run finds the force for a heavy load, and is no stall', async () => {
      const rig = await createRig(createPeer, latency);
      rig.peer.setLoad('B', { ...ROBOT_LOAD, friction: 0.1 });
      await rig.call('run_motor', { port: 'B', power: 10 });
      await rig.clock.advance(2500);
      expectNear(rig.peer.motor('B').degreesPerSecond, 99, 20);
    });
  });

  test("force rises with power, and the person's cap lowers it too", async () => {
    const rig = await createRig(createPeer);
    const push = (power: number) => hardestPush(rig, ['move_motor_relative', { port: 'B', power, degrees: 720 }]);
    expect([await push(20), await push(40), await push(100)]).toEqual([LEAST_FORCE, 60, 100]);
    await rig.hub.setLimits(rig.join('the person', undefined, 'person').client, { powerCap: 20 });
    expect(await push(100)).toBe(LEAST_FORCE);
  });

  test('an obstacle that comes in the middle of a move is pushed no harder', async () => {
    const rig = await createRig(createPeer);
    const move = rig.begin('move_motor_relative', { port: 'B', power: 15, degrees: 720 });
    await rig.clock.advance(800);
    rig.peer.setLoad('B', { stalled: true });
    const finish = rig.trace('B');
    expect((await rig.clock.run(move)).reason).toBe('stalled');
    const pushes = finish().filter(({ pwm }) => pwm > LEAST_FORCE);
    // Until the hub has seen the shaft stand, it allows for the voltage of a turning one.
    expect(pushes.filter(({ ms, pwm }) => ms > 40 || pwm > LEAST_FORCE + 17)).toEqual([]);
  });
}
