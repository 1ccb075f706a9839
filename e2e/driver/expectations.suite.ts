import { expect } from 'vitest';
import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import type { Rig } from '../support/rig';

export function expectNear(actual: number | undefined, expected: number, tolerance: number) {
  expect(Math.abs((actual ?? NaN) - expected), `${actual} should be ${expected} ± ${tolerance}`).toBeLessThanOrEqual(
    tolerance,
  );
}

export async function expectFailure(call: Promise<unknown>, code: string, message = /./) {
  await expect(call).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}

/** By the truth, not by what the brick reports. */
export function expectStill({ peer }: Rig, ports = MOTOR_PORTS as readonly ('A' | 'B' | 'C')[]) {
  for (const port of ports) {
    expect(Math.abs(peer.motor(port).pwm), `PWM of ${port}`).toBe(0);
    expectNear(peer.motor(port).degreesPerSecond, 0, 15);
  }
}
