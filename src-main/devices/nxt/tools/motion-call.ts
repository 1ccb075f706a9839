// What every tool that moves a motor goes through.
import type { MotorPort } from '#shared/devices/nxt/ports';
import { invalidArgument } from '#shared/errors';
import type { Brick } from '../brick/brick';
import { Priority } from '../link/request-queue';
import type { Control, Ending } from '../motors/control';
import { RegulatedRun, UnregulatedRun } from '../motors/controls/run';
import { SteerControl } from '../motors/controls/steer';
import type { Motors } from '../motors/motors';
import { Reservation, TAKEOVER_NOTE } from '../motors/reservations';
import type { Context } from './context';

export interface Claim {
  brick: Brick;
  motors: Motors;
  reservation: Reservation;
}

export interface Outcome {
  ok: boolean;
  reason?: string;
  note?: string;
  power_cap?: number;
}

/** Runs `work` with the ports reserved and freshly sampled, once the safety rules allow motion. */
export async function withMotors<T>(
  context: Context,
  ports: readonly MotorPort[],
  kind: 'bounded' | 'continuous' | 'program',
  work: (claim: Claim) => Promise<T>,
): Promise<T> {
  context.services.settings();
  const brick = await context.brick();
  context.services.assertReleased();
  const { motors } = brick;
  const { client, signal } = context.call;
  if (client.role === 'host' && !brick.isSimulated) context.services.noteRealMotion();
  const reservation = new Reservation(context.call, ports, kind === 'continuous');
  if (client.role === 'person' && !signal.aborted) {
    motors.endOthersRuns(ports, client, TAKEOVER_NOTE);
    brick.announceStop(TAKEOVER_NOTE, { ports, by: client });
  }
  return motors.reserve(reservation, async () => {
    await brick.emergency;
    // For the change of a run, the control loop has fresh samples, and would have noticed a program.
    if (kind !== 'continuous' || !ports.every((port) => motors.isRunning(port))) {
      // No other program runs beside the guard, and its end would show in the samples.
      if (!brick.guard.isRunning || brick.guard.change) await brick.programs.waitUntilFree();
      const needsGuard = (): boolean => kind !== 'program' && brick.guard.isNeeded && !reservation.stopNote;
      do {
        if (needsGuard()) await startGuard(brick, reservation);
        await samplePorts(motors, ports);
      } while (needsGuard());
    }
    return work({ brick, motors, reservation });
  });
}

/** The first start on a brick takes seconds over Bluetooth, which a call that is stopped does not wait out. */
export function startGuard({ guard }: Brick, reservation: Reservation): Promise<void> {
  if (reservation.stopNote !== undefined) return Promise.resolve();
  reservation.call.describeProgress(() => 'Starting the guard on the brick');
  return new Promise((resolve, reject) => {
    reservation.onStop = () => resolve();
    guard.start().then(resolve, reject);
  });
}

export function samplePorts(motors: Motors, ports: readonly MotorPort[]): Promise<void> {
  return motors.loop.sample(
    ports.map((port) => motors.channels[port]),
    Priority.motion,
  );
}

/** Pairs each port with the item at its place in `values`. */
export function zipPorts<Row extends { port: MotorPort }, Key extends string>(
  rows: readonly Row[],
  name: string,
  key: Key,
  values: readonly number[],
): (Row & Record<Key, number>)[] {
  if (values.length !== rows.length) {
    throw invalidArgument(
      `${name} has ${values.length} items for ${rows.length} ports. Give one for each port, in the same order.`,
    );
  }
  return rows.map((row, index) => ({ ...row, [key]: values[index] }) as Row & Record<Key, number>);
}

export interface PortPower {
  port: MotorPort;
  power: number;
}

export function withPowers(ports: readonly MotorPort[], powers: readonly number[]): PortPower[] {
  return zipPorts(
    ports.map((port) => ({ port })),
    'powers',
    'power',
    powers,
  );
}

export function runControl(
  motors: Motors,
  { port, power }: PortPower,
  regulated: boolean,
  stallSeconds: number,
): Control {
  const channel = motors.channels[port];
  const isChange = motors.isRunning(port);
  const stall = channel.run.watch(stallSeconds * 1000, isChange);
  const capped = (): number => motors.capped(power);
  if (!regulated) return new UnregulatedRun(channel, capped, stall);
  const servo = channel.run.servo(() => motors.servo(port), isChange);
  return new RegulatedRun(servo, capped, motors.pace(power), stall);
}

/** Each wheel turns at its share of `power`'s speed. */
export function steerControl(
  motors: Motors,
  wheels: readonly { port: MotorPort; share: number }[],
  power: number,
  stallSeconds: number,
): Control {
  const prepared = wheels.map(({ port, share }) => {
    const [{ run }, isChange] = [motors.channels[port], motors.isRunning(port)];
    return {
      share,
      servo: run.servo(() => motors.servo(port), isChange),
      stall: run.watch(stallSeconds * 1000, isChange),
    };
  });
  return new SteerControl(prepared, motors.pace(power));
}

/** Without an ending, the motion is still under way. */
export function outcomeOf(motors: Motors, ending: Ending | undefined, powers: readonly number[]): Outcome {
  const cap = powers
    .filter((power) => motors.capped(power) !== power)
    .map((power) => Math.abs(motors.capped(power)))[0];
  const note = [ending?.note, cap && `The person has capped the power at ${cap}.`].filter(Boolean).join(' ');
  return {
    ok: !ending || ending.reason === 'reached' || ending.reason === 'sensor_reached',
    ...(ending && ending.reason !== 'reached' && { reason: ending.reason }),
    ...(note && { note }),
    ...(cap && { power_cap: cap }),
  };
}
