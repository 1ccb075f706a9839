import { expect } from '@playwright/test';
import type { FirmwareProcess } from './firmware-process';
import type { Host } from './sandbox';

export const powerOfA = async (firmware: FirmwareProcess): Promise<number> => (await firmware.motors()).A.pwm;

/** A blocked motor never reaches the brick's own travel limit, so only a real stop cuts its power. */
export async function pushAgainstBlock(firmware: FirmwareProcess, { call }: Host): Promise<void> {
  await firmware.control({ op: 'load', port: 'A', stalled: true });
  await call('run_motor', { port: 'A', power: 60, stall_timeout_seconds: 30 });
  await expect.poll(() => powerOfA(firmware)).toBeGreaterThan(0);
}

/** Only a hub that closes in good order answers a move. */
export async function expectEndedByClosingHub(move: Promise<object>): Promise<void> {
  expect(await move).toMatchObject({ reason: 'stopped', note: expect.stringMatching(/The hub is shutting down/) });
}
