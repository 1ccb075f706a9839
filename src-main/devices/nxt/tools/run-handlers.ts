// Motion with no end of its own.
import { CALLER_CANCELLED, invalidArgument } from '#shared/errors';
import type { Control } from '../motors/control';
import type { MotionPlan, Motors } from '../motors/motors';
import { replacedNote } from '../motors/reservations';
import type { Context, Handlers } from './context';
import {
  outcomeOf,
  runControl,
  steerControl,
  withMotors,
  withPowers,
  type Outcome,
  type PortPower,
} from './motion-call';

type Started = Outcome & { stops_after_seconds: number; motors: PortPower[] };

const JOG_STALL_SECONDS = 1;

function runPlan({ services }: Context, controls: () => Control[]): MotionPlan {
  return { kind: 'running', controls, timeoutMs: services.settings().maxRunSeconds * 1000, holdsAfter: false };
}

function startRun(
  context: Context,
  wanted: (PortPower & { share?: number })[],
  controls: (motors: Motors) => Control[],
): Promise<Started> {
  const ports = wanted.map(({ port }) => port);
  return withMotors(context, ports, 'continuous', async ({ brick, motors, reservation }) => {
    const plan = runPlan(context, () => controls(motors));
    const now = brick.link.clock.now();
    const stalls = wanted.map(({ port, power, share }) =>
      motors.channels[port].run.standingStall(Math.sign(share ?? power), now),
    );
    let ending = stalls.find((stall) => stall !== undefined);
    if (!ending) {
      const motion = motors.start(reservation, plan);
      // "Started" is only true once the brick has echoed it.
      const isPending = (): boolean => motion.ports.some((port) => !motors.channels[port].hasObeyed);
      while (!motion.ending && brick.link.isOpen && isPending()) await motors.loop.nextCycle();
      if (!brick.link.isOpen) throw await brick.link.closed;
      ending = motion.ending;
      const { call } = context;
      // A run that its owner steers on with another command has not ended.
      void motion.ended.then(
        ({ reason, note }) => note !== replacedNote(call.client) && call.reportLater(reason, note),
      );
    }
    return {
      ...outcomeOf(
        motors,
        ending,
        wanted.map(({ power }) => power),
      ),
      stops_after_seconds: context.services.settings().maxRunSeconds,
      motors: wanted.map(({ port, power }) => ({ port, power: motors.capped(power) })),
    };
  });
}

export const runHandlers: Handlers<'run_motor' | 'run_motors' | 'drive_sync' | 'jog'> = {
  async jog({ ports, powers }, context) {
    const wanted = withPowers(ports, powers);
    const top = Math.max(...powers.map(Math.abs));
    if (top === 0) throw invalidArgument('powers are all 0. Cancel the call to stop.');
    const wheels = wanted.map(({ port, power }) => ({ port, share: power / top }));
    return withMotors(context, ports, 'continuous', async ({ motors, reservation }) => {
      const motion = motors.start(
        reservation,
        runPlan(context, () => [steerControl(motors, wheels, top, JOG_STALL_SECONDS)]),
      );
      const ending = await motion.ended;
      const isAsWanted = ending.note === CALLER_CANCELLED || ending.note === replacedNote(context.call.client);
      return outcomeOf(motors, isAsWanted ? undefined : ending, [top]);
    });
  },

  async run_motor({ port, power, ...options }, context) {
    const { motors, ...result } = await runHandlers.run_motors({ ports: [port], powers: [power], ...options }, context);
    return { ...result, port, power, ...motors[0] };
  },

  async run_motors({ ports, powers, regulated, stall_timeout_seconds }, context) {
    const wanted = withPowers(ports, powers);
    const controls = (motors: Motors): Control[] =>
      wanted.map((one) => runControl(motors, one, regulated, stall_timeout_seconds));
    return { ...(await startRun(context, wanted, controls)), regulated };
  },

  async drive_sync({ left_port, right_port, power, turn_ratio, stall_timeout_seconds }, context) {
    if (left_port === right_port)
      throw invalidArgument(`left_port and right_port are both ${left_port}. Name two ports.`);
    const inner = 1 - Math.abs(turn_ratio) / 50;
    const wheels = [
      { port: left_port, power, share: Math.sign(power) * (turn_ratio > 0 ? inner : 1) },
      { port: right_port, power, share: Math.sign(power) * (turn_ratio < 0 ? inner : 1) },
    ];
    const { motors: started, ...result } = await startRun(context, wheels, (motors) => [
      steerControl(motors, wheels, power, stall_timeout_seconds),
    ]);
    return { ...result, left_port, right_port, power: started[0]?.power ?? power, turn_ratio, regulated: 'sync' };
  },
};
