import { arch, release, type } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import type { MotorPort } from '#shared/devices/nxt/ports';
import { RobotError } from '#shared/errors';
import { percentile } from '#shared/numbers';
import { VERSION } from '#shared/product';
import type { HubClient } from '#main/client/hub-client';
import { confirmInPerson, withHub, type Presence } from './terminal';

const ROUND_TRIPS = 60;
/** Longer than a stall takes to show, so that a missing motor does not pass for a perfect stop. */
export const RUN_UP = { power: 50, seconds: 1.2 };
export const MOVES = [10, 45, 90, 360].flatMap((degrees) => [40, -75].map((power) => ({ degrees, power })));
export const SETTLE_CHECK_MS = 300;

const positionOf = async (hub: HubClient, port: MotorPort): Promise<number> =>
  (await hub.call('motor_position', { port })).position_degrees;

export function printRow(cells: unknown[], widths: number[]): void {
  console.log(cells.map((cell, index) => String(cell).padStart(widths[index] ?? 0)).join(''));
}

export function assertOk({ ok, reason, note }: { ok: boolean; reason?: string; note?: string }): void {
  if (!ok)
    throw new RobotError(
      'CANCELLED',
      `The self-test ended early (${reason}). ${note ?? ''} Use --port to test another motor.`,
    );
}

/** The report is for sharing, so it has no name, address or path. */
export function printHeading(): void {
  console.log(`Robot NXT Control ${VERSION} self-test on ${type()} ${release()} ${arch()}`);
}

export async function reportRoundTrip(ask: () => Promise<unknown>): Promise<void> {
  const times: number[] = [];
  for (let count = 0; count < ROUND_TRIPS; count++) {
    const start = performance.now();
    await ask();
    times.push(performance.now() - start);
  }
  console.log(
    `Round trip: ${percentile(times, 0.5).toFixed(1)} ms median, ${Math.max(...times).toFixed(1)} ms worst, over ${ROUND_TRIPS} calls`,
  );
}

export function askToTurn(port: string, presence: Presence): Promise<void> {
  return confirmInPerson(
    `Motor ${port} will turn up to four turns each way. Can it turn freely, with the wheels off the floor?`,
    presence,
  );
}

async function reportBrick(hub: HubClient, port: MotorPort): Promise<void> {
  const info = await hub.call('nxt_info', {});
  const { current } = await hub.call('list_bricks', {});
  printHeading();
  console.log(
    `Link:       ${current.split(':')[0]}${current.startsWith('sim') ? ' (simulated, so this says nothing about hardware)' : ''}`,
  );
  console.log(
    `Brick:      firmware ${info.firmware_version}, protocol ${info.protocol_version}, battery ${info.battery_mv} mV`,
  );
  await reportRoundTrip(() => positionOf(hub, port));
}

async function reportStop(hub: HubClient, port: MotorPort): Promise<void> {
  const started = await hub.call('run_motor', { port, power: RUN_UP.power });
  assertOk(started);
  await setTimeout(RUN_UP.seconds * 1000);
  const { running, last_stop } = await hub.call('motor_state', { port });
  assertOk({ ok: running, reason: last_stop, note: `Motor ${port} did not keep turning.` });
  const before = await positionOf(hub, port);
  const start = performance.now();
  assertOk(await hub.call('stop_motor', { port, brake: true }));
  const ms = Math.round(performance.now() - start);
  console.log(
    `Stop:       from power ${started.power}, confirmed at rest after ${ms} ms and ${(await positionOf(hub, port)) - before} degrees`,
  );
}

/** A guard that is in force and does not brake fails the test. */
async function reportGuard(hub: HubClient, port: MotorPort): Promise<void> {
  const { protection } = await hub.call('nxt_info', {});
  if (protection.kind !== 'guard') return console.log(`Guard:      not in force. ${protection.note}`);
  const { ok, braked_after_ms, degrees, reason, note } = await hub.call('test_guard', { port });
  if (reason === 'timeout') {
    console.log('Guard:      FAILED. It did not brake when the computer fell silent. Please report this.');
    process.exitCode = 1;
    return;
  }
  assertOk({ ok, reason, note });
  console.log(`Guard:      braked by itself ${braked_after_ms} ms into a silence, at rest after ${degrees} degrees`);
}

async function reportMoves(hub: HubClient, port: MotorPort): Promise<void> {
  console.log(
    `Positioning of motor ${port}, in degrees by its own encoder:\n  target  power  error  overshoot  seconds`,
  );
  for (const { degrees, power } of MOVES) {
    const target = (await positionOf(hub, port)) + Math.sign(power) * degrees;
    const beyond = async (): Promise<number> => Math.sign(power) * ((await positionOf(hub, port)) - target);
    const start = performance.now();
    const timing = { ms: 0 };
    const move = hub.call('move_motor_absolute', { port, target_degrees: target, power: Math.abs(power) });
    const finish = (): void => void (timing.ms = performance.now() - start);
    move.then(finish, finish);
    let overshoot = 0;
    while (timing.ms === 0) overshoot = Math.max(overshoot, await beyond());
    const result = await move;
    assertOk(result);
    await setTimeout(SETTLE_CHECK_MS);
    const cells = [
      Math.sign(power) * degrees,
      result.power,
      (await beyond()) + 0,
      overshoot,
      (timing.ms / 1000).toFixed(2),
    ];
    printRow(cells, [8, 7, 7, 11, 9]);
  }
}

export function selftest({ port, ...presence }: { port: MotorPort } & Presence): Promise<void> {
  return withHub('host', async (hub) => {
    await reportBrick(hub, port);
    await askToTurn(port, presence);
    await reportStop(hub, port);
    await reportGuard(hub, port);
    await reportMoves(hub, port);
  });
}
