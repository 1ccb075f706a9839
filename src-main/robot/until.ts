// Moves that a sensor ends.
import type * as z from 'zod';
import { messageOf } from '#shared/errors';
import { toNumber } from '#shared/robot/fields';
import type { CommonTools } from '#shared/robot/tools';
import type { MotionEnding } from '#main/hub/leases';
import { secondsSince } from '#main/platform/clock';
import type { HeldSensor, Motion } from './body';
import { toPredicate } from './condition';
import { allowedPower, brakeOf, outcomeOf, type Driver, type PortPower } from './motion-call';
import { startLegs } from './runs';

type Tool = CommonTools['run_motors_until_sensor'];
export type UntilOptions = Omit<z.output<Tool['input']>, 'ports' | 'powers' | 'sensor_port'>;
export type UntilResult = z.output<Tool['output']>;

export const SENSOR_REACHED: MotionEnding = { reason: 'sensor_reached' };

/** Ends the motion once `isMet` says so. If that throws, so does this, with the motors at rest. */
export async function endWhen(
  { motors }: Driver,
  motion: Motion,
  isMet: () => Promise<boolean>,
): Promise<MotionEnding> {
  try {
    while (!motion.ending) if (await isMet()) motion.end(SENSOR_REACHED);
    return motion.ending;
  } catch (error) {
    motion.end({ reason: 'failed', note: messageOf(error) });
    await motors.untilAtRest();
    throw error;
  }
}

export async function runUntil(
  driver: Driver,
  sensor: HeldSensor,
  wanted: readonly PortPower[],
  options: UntilOptions,
): Promise<UntilResult> {
  const { call, services, body, motors } = driver;
  const isMet = toPredicate(options);
  let reading = await sensor.read();
  await body.sample(motors.lease.ports);
  const legs = wanted.map((leg) => ({ ...leg, start: motors.stateOf(leg.port).count }));
  const startedAt = services.clock.now();
  call.describeProgress(() => `Sensor ${reading.port} reads ${toNumber(reading.value)} (${reading.units})`);

  let ending = SENSOR_REACHED;
  let elapsed_seconds = 0;
  if (isMet(reading) && !motors.lease.ending) {
    // Nothing starts, but the caller's own run must not carry on into what the sensor has found.
    motors.haltRuns(options.brake);
  } else {
    const motion = startLegs(driver, wanted, {
      kind: 'search',
      timeoutMs: options.timeout_seconds * 1000,
      holdsAfter: options.brake,
      isUnregulated: !options.regulated,
      mostDegrees: options.max_ticks,
      stallSeconds: options.stall_timeout_seconds,
    });
    void motion.ended.then(() => (elapsed_seconds = secondsSince(services.clock, startedAt)));
    ending = await endWhen(driver, motion, async () => isMet((reading = await sensor.read())));
  }
  await motors.untilAtRest();
  if (ending === SENSOR_REACHED) await sensor.confirm?.();
  return {
    ...outcomeOf(driver, ending, wanted),
    reason: ending.reason,
    motors: legs.map(({ port, power, start }) => ({
      port,
      power: allowedPower(driver, power),
      travelled_ticks: Math.abs(motors.stateOf(port).count - start),
    })),
    elapsed_seconds,
    sensor: reading,
    brake: brakeOf(driver, options.brake),
  };
}
