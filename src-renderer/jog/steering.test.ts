import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { RobotProfile } from '#shared/robot/profile';
import { driveCommand, stickOfAxes, stickOfKeys } from './steering';

const PROFILE = { left_port: 'B', right_port: 'C', left_reversed: false, right_reversed: false } as RobotProfile;

test.each([
  [['KeyW'], [50, 50]],
  [['ArrowDown'], [-50, -50]],
  [['KeyD'], [50, -50]],
  [
    ['KeyW', 'ArrowUp', 'KeyA'],
    [17, 50],
  ],
  [['KeyW', 'KeyS'], undefined],
])('the keys %j drive the wheels at %j', (keys, powers) => {
  expect(driveCommand(stickOfKeys(keys), 50, PROFILE)?.powers).toEqual(powers);
});

test("the profile's ports and directions count", () => {
  const profile = { ...PROFILE, left_port: 'A', right_reversed: true } as const;
  expect(driveCommand(stickOfKeys(['KeyW']), 50, profile)).toEqual({ ports: ['A', 'C'], powers: [50, -50] });
});

test('no stick drives a wheel beyond the speed, and one near its centre drives nothing', () => {
  const axis = fc.double({ min: -3, max: 3, noNaN: true });
  fc.assert(
    fc.property(axis, axis, fc.integer({ min: 5, max: 100 }), (right, forward, speed) => {
      const powers = driveCommand(stickOfAxes(right, forward), speed, PROFILE)?.powers ?? [];
      expect(powers.filter((power) => !Number.isInteger(power) || Math.abs(power) > speed)).toEqual([]);
      expect(driveCommand(stickOfAxes(right / 15.1, forward / 15.1), speed, PROFILE)).toBeUndefined();
    }),
    { seed: 1 },
  );
});
