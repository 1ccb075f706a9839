import { setTimeout } from 'node:timers/promises';
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { invalidArgument } from '#shared/errors';
import type { HubClient } from '#main/client/hub-client';
import {
  askToTurn,
  assertOk,
  MOVES,
  printHeading,
  printRow,
  reportRoundTrip,
  RUN_UP,
  SETTLE_CHECK_MS,
} from './selftest';
import { withHub, type Presence } from './terminal';

async function motorOn(hub: HubClient, port: Ev3MotorPort): Promise<{ position_degrees: number; state: string }> {
  const { motors } = await hub.call('list_connected_devices', {});
  const motor = motors.find((one) => one.port === port);
  if (motor) return motor;
  const ports = motors.map((one) => one.port).join(', ') || 'none';
  throw invalidArgument(`The EV3 has no motor on port ${port}. Use --port with one that has: ${ports}.`);
}

async function reportBrick(hub: HubClient, port: Ev3MotorPort): Promise<void> {
  await motorOn(hub, port);
  const { ssh_state, host, firmware, battery_volts } = await hub.call('robot_status', {});
  const link = firmware ? host?.split(':')[0] : 'ssh';
  printHeading();
  console.log(
    `Link:       ${ssh_state === 'dry_run' ? 'dry run (simulated, so this says nothing about hardware)' : link}`,
  );
  console.log(`Brick:      EV3, firmware ${firmware ?? 'ev3dev'}, battery ${battery_volts ?? 'unknown'} V`);
  await reportRoundTrip(() => hub.call('ev3_battery', {}));
}

async function reportStop(hub: HubClient, port: Ev3MotorPort): Promise<void> {
  assertOk(await hub.call('ev3_run_motors', { ports: [port], powers: [RUN_UP.power] }));
  await setTimeout(RUN_UP.seconds * 1000);
  const { state, position_degrees: before } = await motorOn(hub, port);
  assertOk({ ok: state === 'running', reason: state, note: `Motor ${port} did not keep turning.` });
  const start = performance.now();
  assertOk(await hub.call('ev3_stop_motors', { ports: [port] }));
  const ms = Math.round(performance.now() - start);
  const degrees = (await motorOn(hub, port)).position_degrees - before;
  console.log(`Stop:       confirmed at rest after ${ms} ms and ${degrees} degrees`);
}

async function reportSilence(hub: HubClient, port: Ev3MotorPort): Promise<void> {
  const { ok, braked_after_ms, degrees } = await hub.call('ev3_test_silence', { port });
  const seen = `seen to have braked by itself within ${braked_after_ms} ms of one command, at rest after ${degrees} degrees`;
  console.log(`Time limit: ${ok ? seen : 'FAILED. It did not brake when no command followed. Please report this.'}`);
  if (!ok) process.exitCode = 1;
}

async function reportMoves(hub: HubClient, port: Ev3MotorPort): Promise<void> {
  console.log(`Positioning of motor ${port}, in degrees by its own encoder:\n  target  power  error  seconds`);
  for (const { degrees, power } of MOVES) {
    const by = Math.sign(power) * degrees;
    const target = (await motorOn(hub, port)).position_degrees + by;
    const start = performance.now();
    const move = { ports: [port], powers: [Math.abs(power)], target_degrees: [target] };
    const result = await hub.call('ev3_move_motors_absolute', move);
    const seconds = ((performance.now() - start) / 1000).toFixed(2);
    assertOk(result);
    await setTimeout(SETTLE_CHECK_MS);
    const error = Math.sign(power) * ((await motorOn(hub, port)).position_degrees - target) + 0;
    printRow([by, result.power_cap ?? Math.abs(power), error, seconds], [8, 7, 7, 9]);
  }
}

export function selftestEv3({ port, ...presence }: { port: Ev3MotorPort } & Presence): Promise<void> {
  return withHub('host', async (hub) => {
    await reportBrick(hub, port);
    await askToTurn(port, presence);
    await reportStop(hub, port);
    await reportSilence(hub, port);
    await reportMoves(hub, port);
  });
}
