// Moves that a sensor ends.
import type { ToolArguments, ToolOutput } from '#shared/catalog';
import type { Reading } from '#shared/devices/nxt/tools/fields';
import { messageOf } from '#shared/errors';
import { secondsSince } from '#main/platform/clock';
import { withSensor } from '../brick/sensor-use';
import { Priority } from '../link/request-queue';
import type { Ending } from '../motors/control';
import { withTravelBound } from '../motors/controls/travel-bound';
import { playTone } from '../protocol/general';
import { toPredicate } from '../sensors/condition';
import { MEASURES, toNumber } from '../sensors/measures';
import type { Handlers } from './context';
import { outcomeOf, runControl, samplePorts, withMotors, withPowers, type Claim, type PortPower } from './motion-call';

type UntilOptions = Omit<ToolArguments<'run_motors_until_sensor'>, 'ports' | 'powers'>;
type UntilResult = ToolOutput<'run_motors_until_sensor'>;

const REACHED: Ending = { reason: 'sensor_reached' };

async function runUntil(
  { brick, motors, reservation }: Claim,
  wanted: PortPower[],
  options: UntilOptions,
): Promise<UntilResult> {
  const { call, ports } = reservation;
  const isMet = toPredicate(options);
  const read = (): Promise<Reading> =>
    brick.sensor(options.sensor_port).readPluggedIn(MEASURES[options.sensor_type], Priority.motion);
  let reading = await read();
  await samplePorts(motors, ports);
  const legs = wanted.map((leg) => ({ ...leg, start: motors.channels[leg.port].position }));
  const startedAt = brick.link.clock.now();
  call.describeProgress(() => `Sensor ${reading.port} reads ${toNumber(reading.value)} (${reading.units})`);

  let ending = REACHED;
  let elapsed_seconds = 0;
  if (isMet(reading) && reservation.stopNote === undefined) {
    // Nothing starts, but the caller's own run must not carry on into what the sensor has found.
    motors.haltRuns(ports, options.brake ? { holdFor: call.client } : 'coast');
  } else {
    const { regulated, stall_timeout_seconds, max_ticks } = options;
    const motion = motors.start(reservation, {
      kind: 'moving',
      controls: () =>
        wanted.map((leg) => withTravelBound(runControl(motors, leg, regulated, stall_timeout_seconds), max_ticks)),
      timeoutMs: options.timeout_seconds * 1000,
      holdsAfter: options.brake,
    });
    void motion.ended.then(() => (elapsed_seconds = secondsSince(brick.link.clock, startedAt)));
    try {
      while (!motion.ending) if (isMet((reading = await read()))) motors.end(motion, REACHED);
    } catch (error) {
      motors.end(motion, { reason: 'failed', note: messageOf(error) });
      await motors.untilAtRest(ports);
      throw error;
    }
    ending = motion.ending;
  }
  await motors.untilAtRest(ports);
  // A transfer that the cable's end cut short can give any value, and only the next one fails.
  if (ending === REACHED && 'request' in MEASURES[options.sensor_type]) await read();
  return {
    ...outcomeOf(
      motors,
      ending,
      wanted.map(({ power }) => power),
    ),
    reason: ending.reason,
    motors: legs.map(({ port, power, start }) => ({
      port,
      power: motors.capped(power),
      travelled_ticks: Math.abs(motors.channels[port].position - start),
    })),
    elapsed_seconds,
    sensor: reading,
    brake: options.brake,
  };
}

function ofOneMotor({ motors, ...result }: UntilResult, leg: PortPower): ToolOutput<'run_motor_until_sensor'> {
  return { ...result, ...leg, travelled_ticks: 0, ...motors[0] };
}

export const untilHandlers: Handlers<'run_motor_until_sensor' | 'run_motors_until_sensor' | 'cycle_motor_on_touch'> = {
  async run_motor_until_sensor({ port, power, ...options }, context) {
    const result = await untilHandlers.run_motors_until_sensor({ ports: [port], powers: [power], ...options }, context);
    return ofOneMotor(result, { port, power });
  },

  async run_motors_until_sensor({ ports, powers, ...options }, context) {
    const wanted = withPowers(ports, powers);
    toPredicate(options);
    return withMotors(context, ports, 'bounded', (claim) =>
      withSensor(context.call, claim.brick, options.sensor_port, options.sensor_type, () =>
        runUntil(claim, wanted, options),
      ),
    );
  },

  cycle_motor_on_touch(args, context) {
    const { port, touch_port, forward_power, cycles, beep_frequency_hz, beep_duration_ms } = args;
    const common = {
      sensor_port: touch_port,
      sensor_type: 'touch',
      regulated: true,
      brake: true,
      max_ticks: args.max_ticks_per_phase,
      timeout_seconds: args.timeout_seconds_per_phase,
      stall_timeout_seconds: args.stall_timeout_seconds,
    } as const;
    const halves = [
      { phase: 'press', condition: 'pressed', leg: { port, power: forward_power } },
      { phase: 'release', condition: 'released', leg: { port, power: -forward_power } },
    ] as const;

    return withMotors(context, [port], 'bounded', (claim) =>
      withSensor(context.call, claim.brick, touch_port, 'touch', async () => {
        const phases: ToolOutput<'cycle_motor_on_touch'>['phases'] = [];
        const summary = { phases, beep_frequency_hz, beep_duration_ms };
        for (let cycle = 1; cycle <= cycles; cycle++) {
          for (const { phase, condition, leg } of halves) {
            const result = ofOneMotor(await runUntil(claim, [leg], { ...common, condition }), leg);
            phases.push({ cycle, phase, ...result });
            const { ok, reason, note, power_cap } = result;
            if (!ok) return { ok, reason, note, power_cap, completed_cycles: cycle - 1, beeped: false, ...summary };
          }
        }
        await claim.brick.link.request(playTone(beep_frequency_hz, beep_duration_ms));
        return {
          ...outcomeOf(claim.motors, undefined, [forward_power]),
          completed_cycles: cycles,
          beeped: true,
          ...summary,
        };
      }),
    );
  },
};
