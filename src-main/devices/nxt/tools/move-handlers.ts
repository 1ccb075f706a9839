// Moves to a position.
import type { MotorPort } from '#shared/devices/nxt/ports';
import { Priority } from '../link/request-queue';
import { Axis } from '../motors/axis';
import type { MotorChannel } from '../motors/channel';
import { MoveControl } from '../motors/controls/move';
import type { OutputState } from '../protocol/outputs';
import type { Context, Handlers } from './context';
import { outcomeOf, withMotors, withPowers, zipPorts, type Claim, type Outcome, type PortPower } from './motion-call';

/** A shaft that is further than this from its last target has been moved since, and starts from where it is. */
const STILL_ON_TARGET_DEGREES = 2.5;

export interface MoveOptions {
  brake: boolean;
  timeout_seconds: number;
  stall_timeout_seconds?: number;
}

export type Goal = PortPower & ({ by: number } | { to: number });

/** `power` is what the cap left of it. */
export type Moved<G> = G & { before: OutputState; after: OutputState };

function startOf({ lastTarget, position }: MotorChannel): number {
  return lastTarget !== undefined && Math.abs(lastTarget - position) <= STILL_ON_TARGET_DEGREES ? lastTarget : position;
}

export async function moveClaimed<G extends Goal>(
  { motors, reservation }: Claim,
  goals: readonly G[],
  options: MoveOptions & { inStep?: boolean },
): Promise<{ outcome: Outcome; moved: Moved<G>[] }> {
  const read = (port: MotorPort): Promise<OutputState> => motors.loop.read(motors.channels[port], Priority.motion);
  const legs = await Promise.all(
    goals.map(async (goal) => {
      const channel = motors.channels[goal.port];
      const before = await read(goal.port);
      const target = 'by' in goal ? startOf(channel) + goal.by : goal.to - before.rotationCount + before.blockCount;
      return { goal, channel, before, target };
    }),
  );
  const stallMs = (options.stall_timeout_seconds ?? 1) * 1000;
  const axes = (): Axis[] =>
    legs.map(({ goal, target }) => new Axis(motors.servo(goal.port), target, motors.pace(goal.power), stallMs));
  const motion = motors.start(reservation, {
    kind: 'moving',
    controls: () => [new MoveControl(axes(), options.inStep ?? false)],
    timeoutMs: options.timeout_seconds * 1000,
    holdsAfter: options.brake,
  });
  reservation.call.describeProgress(() =>
    legs
      .map(({ channel, target }) => `${channel.port}: ${Math.round(Math.abs(target - channel.position))} degrees to go`)
      .join(', '),
  );
  const ending = await motion.ended;
  for (const { channel, target } of legs) channel.lastTarget = ending.reason === 'reached' ? target : undefined;
  await motors.untilAtRest(reservation.ports);
  const moved = await Promise.all(
    legs.map(async ({ goal, before }) => ({
      ...goal,
      power: motors.capped(goal.power),
      before,
      after: await read(goal.port),
    })),
  );
  return {
    outcome: outcomeOf(
      motors,
      ending,
      goals.map(({ power }) => power),
    ),
    moved,
  };
}

function move<G extends Goal>(
  context: Context,
  goals: readonly G[],
  options: MoveOptions,
): ReturnType<typeof moveClaimed<G>> {
  const ports = goals.map(({ port }) => port);
  return withMotors(context, ports, 'bounded', (claim) => moveClaimed(claim, goals, options));
}

async function moveOne<G extends Goal>(
  context: Context,
  goal: G,
  options: MoveOptions,
): Promise<{ outcome: Outcome; moved: Moved<G> }> {
  const { outcome, moved } = await move(context, [goal], options);
  const [only] = moved;
  if (!only) throw new Error('A move of one motor gave no result');
  return { outcome, moved: only };
}

export function travelOf({ before, after }: Moved<unknown>): number {
  return after.blockCount - before.blockCount;
}

function arrivalOf({ port, to, after }: Moved<PortPower & { to: number }>): {
  port: MotorPort;
  target_degrees: number;
  actual_degrees: number;
  error_degrees: number;
} {
  return { port, target_degrees: to, actual_degrees: after.rotationCount, error_degrees: after.rotationCount - to };
}

export const moveHandlers: Handlers<
  'move_motor_relative' | 'move_motors_relative' | 'move_motor_absolute' | 'move_motors_absolute'
> = {
  async move_motor_relative({ port, power, degrees, ...options }, context) {
    const { outcome, moved } = await moveOne(context, { port, power, by: Math.sign(power) * degrees }, options);
    return {
      ...outcome,
      port,
      power: moved.power,
      requested_ticks: degrees,
      travelled_ticks: Math.abs(travelOf(moved)),
      overshoot_ticks: Math.max(0, Math.sign(power) * travelOf(moved) - degrees),
      start_tacho: moved.before.tachoCount,
      end_tacho: moved.after.tachoCount,
      brake: options.brake,
    };
  },

  async move_motors_relative({ ports, powers, degrees, ...options }, context) {
    const goals = zipPorts(withPowers(ports, powers), 'degrees', 'degrees', degrees);
    const { outcome, moved } = await move(
      context,
      goals.map((goal) => ({ ...goal, by: Math.sign(goal.power) * goal.degrees })),
      options,
    );
    const motors = moved.map((one) => ({
      port: one.port,
      power: one.power,
      requested_degrees: one.degrees,
      travelled_degrees: Math.abs(travelOf(one)),
    }));
    return { ...outcome, motors, brake: options.brake };
  },

  async move_motor_absolute({ port, power, target_degrees, ...options }, context) {
    const { outcome, moved } = await moveOne(context, { port, power, to: target_degrees }, options);
    return {
      ...outcome,
      ...arrivalOf(moved),
      start_degrees: moved.before.rotationCount,
      power: moved.power,
      brake: options.brake,
    };
  },

  async move_motors_absolute({ ports, powers, target_degrees, ...options }, context) {
    const { outcome, moved } = await move(
      context,
      zipPorts(withPowers(ports, powers), 'target_degrees', 'to', target_degrees),
      options,
    );
    return { ...outcome, motors: moved.map(arrivalOf), brake: options.brake };
  },
};
