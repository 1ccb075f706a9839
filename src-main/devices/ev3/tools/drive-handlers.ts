import type { ToolArguments, ToolOutput } from '#shared/catalog';
import type { driveTools } from '#shared/devices/ev3/tools/drive-tools';
import { readProfile, type Profile } from '#shared/devices/ev3/variables';
import { CALLER_CANCELLED, hasCode, invalidArgument, RobotError, toErrorData } from '#shared/errors';
import { clamp, roundTo, toDegrees, toRadians } from '#shared/numbers';
import { BRAKE_EVERY_MOTOR } from '../braking';
import { Move, type MoveOutcome, type MovePlan } from '../move';
import { programOf, type Context, type Handlers } from './context';

type Sides = [left: number, right: number];
type Report = Pick<ToolOutput<'ev3_turn'>, 'ok' | 'reason' | 'speed_pct' | 'clamped' | 'power_cap' | 'program'>;

/** What a call asked for, within the limits of its variables. */
interface Request {
  profile: Profile;
  percent: number;
  seconds: number;
  clamps: string[];
}

function limit(args: { speed_pct?: number; duration_s?: number }, { target }: Context): Request {
  const profile = readProfile(target().env);
  const clamps: string[] = [];
  const within = (name: keyof typeof args, fallback: number, most: number, variable: string): number => {
    const asked = args[name] ?? Math.min(fallback, most);
    if (asked > most) clamps.push(`${name} was clamped to ${most} by ${variable}.`);
    if (asked < 0) clamps.push(`${name} was negative and was clamped to 0, so nothing moved.`);
    return clamp(asked, 0, most);
  };
  const percent = within('speed_pct', profile.defaultSpeed, profile.maxSpeed, 'EV3_MAX_SPEED');
  const seconds = within('duration_s', profile.defaultSeconds, profile.maxSeconds, 'EV3_MAX_DURATION');
  return { profile, percent, seconds, clamps };
}

function runMove(plan: MovePlan, { call, services, target, connect }: Context): Promise<MoveOutcome> {
  const { brick } = target();
  // With a damaged settings file the cap is unknown, and this throws.
  services.settings();
  const move = new Move(brick, services, call, plan);
  if (call.client.role === 'host' && !brick.isDryRun) services.noteRealMotion();
  call.describeProgress(() =>
    brick.link ? `Moving motor ${plan.axes.map(({ port }) => port).join(' and ')}` : `Connecting to ${brick.address}`,
  );
  return move.run(connect);
}

function report({ percent, clamps }: Request, outcome: MoveOutcome, context: Context): Report & { note?: string } {
  const { ending, powerCap, firstSteps } = outcome;
  const capNote = powerCap && `The person's power cap lowered the speed to ${powerCap}.`;
  return {
    ok: !ending,
    reason: ending?.reason,
    note: [ending?.note, ...clamps, capNote].filter(Boolean).join(' ') || undefined,
    speed_pct: powerCap ?? percent,
    clamped: clamps.length > 0,
    power_cap: powerCap,
    ...programOf(context.target().brick, firstSteps),
  };
}

const cmPerDegree = ({ wheelDiameterMm }: Profile): number => (Math.PI * wheelDiameterMm) / 3600;

function assertSpeed({ percent }: Request): void {
  if (percent === 0) throw invalidArgument('speed_pct must be above 0, or the move would never get there.');
}

/** `amounts` are directions for a timed move, and degrees for travel. Positive is forwards. */
async function driveWheels(
  kind: 'timed' | 'travel',
  amounts: Sides,
  request: Request,
  context: Context,
): Promise<ToolOutput<'ev3_turn'>> {
  const { profile, percent } = request;
  if (kind === 'travel') assertSpeed(request);
  const wheels = [profile.left, profile.right].map((port) => ({
    port,
    sign: profile.reversed.includes(port) ? -1 : 1,
  }));
  const axes = wheels.map(({ port, sign }, side) => {
    const amount = sign * (amounts[side] ?? 0);
    return kind === 'timed' ? { port, percent: percent * amount } : { port, percent, degrees: amount };
  });
  const seconds = kind === 'timed' ? request.seconds : profile.maxSeconds;
  const outcome = await runMove({ kind, axes, seconds }, context);
  const [left = 0, right = 0] = wheels.map(({ sign }, side) => sign * (outcome.travel[side]?.degrees ?? 0) + 0);
  return {
    ...report(request, outcome, context),
    left_degrees: left,
    right_degrees: right,
    travelled_cm: roundTo(((left + right) / 2) * cmPerDegree(profile), 1),
    turned_degrees: roundTo(toDegrees(((right - left) * cmPerDegree(profile) * 10) / profile.trackWidthMm), 1),
  };
}

function timedDrive(directions: Sides): Handlers<'move_forward'>['move_forward'] {
  return async (args: ToolArguments<'move_forward'>, context) => {
    const request = limit(args, context);
    const result = await driveWheels('timed', directions, request, context);
    return { action: context.call.tool, duration_s: request.seconds, ...result };
  };
}

export const driveHandlers: Handlers<keyof typeof driveTools | 'ev3_jog'> = {
  move_forward: timedDrive([1, 1]),
  move_backward: timedDrive([-1, -1]),
  turn_left: timedDrive([-1, 1]),
  turn_right: timedDrive([1, -1]),

  async ev3_drive_distance({ distance_cm, speed_pct }, context) {
    const request = limit({ speed_pct }, context);
    const degrees = distance_cm / cmPerDegree(request.profile);
    return driveWheels('travel', [degrees, degrees], request, context);
  },

  async ev3_turn({ degrees, speed_pct }, context) {
    const request = limit({ speed_pct }, context);
    const wheelDegrees = (toRadians(degrees) * request.profile.trackWidthMm) / 20 / cmPerDegree(request.profile);
    return driveWheels('travel', [-wheelDegrees, wheelDegrees], request, context);
  },

  async ev3_move_motor({ port, degrees, duration_s, speed_pct }, context) {
    if (degrees !== undefined && duration_s !== undefined)
      throw invalidArgument('Give either degrees or duration_s, not both.');
    const request = limit({ duration_s, speed_pct: speed_pct && Math.abs(speed_pct) }, context);
    const { percent, seconds, profile } = request;
    const sign = (speed_pct ?? 0) < 0 ? -1 : 1;
    if (degrees !== undefined) assertSpeed(request);
    const plan: MovePlan =
      degrees === undefined
        ? { kind: 'timed', axes: [{ port, percent: sign * percent }], seconds }
        : { kind: 'travel', axes: [{ port, percent, degrees: sign * degrees }], seconds: profile.maxSeconds };
    const outcome = await runMove(plan, context);
    const { degrees: travelled_degrees = 0, position } = outcome.travel[0] ?? {};
    return { ...report(request, outcome, context), port, travelled_degrees, position_degrees: position };
  },

  async ev3_jog({ ports, powers }, context) {
    if (ports.length !== powers.length || new Set(ports).size !== ports.length)
      throw invalidArgument('Name each port once, and give one power for each.');
    const { maxSpeed } = readProfile(context.target().env);
    const axes = ports.map((port, index) => ({ port, percent: clamp(powers[index] ?? 0, -maxSpeed, maxSpeed) }));
    const { ending } = await runMove(
      { kind: 'jog', axes, seconds: context.services.settings().maxRunSeconds },
      context,
    );
    const wasLetGo = ending?.reason === 'replaced' || ending?.note === CALLER_CANCELLED;
    return !ending || wasLetGo ? { ok: true } : { ok: false, reason: ending.reason, note: ending.note };
  },

  async stop(_, { call, target }) {
    const { brick, login } = target();
    const motors = await brick
      .stop(`${call.client.name} called stop.`, { order: call.order, login })
      .catch((error: unknown) => {
        if (hasCode(error, 'STOP_UNCONFIRMED')) throw error;
        const { code, message } = toErrorData(error);
        throw new RobotError(code, `The stop could not be confirmed; if the robot moves, switch it off. ${message}`);
      });
    const program = programOf(brick, BRAKE_EVERY_MOTOR);
    return { ok: true, action: 'stop', at_rest: true, motors: motors.map(({ port }) => port), ...program };
  },
};
