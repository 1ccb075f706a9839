// The EV3's own motion tools, which clamp what they are given and report in their own shape.
import type { ToolArguments, ToolOutput } from '#shared/catalog';
import type { driveTools } from '#shared/devices/ev3/tools/drive-tools';
import { readDriving } from '#shared/devices/ev3/variables';
import { hasCode, invalidArgument, RobotError, toErrorData } from '#shared/errors';
import { clamp } from '#shared/numbers';
import type { Stopped } from '#main/robot/body';
import { outcomeOf, withMotors, withNote, type Driver, type Outcome } from '#main/robot/motion-call';
import { moveOne, travelOf } from '#main/robot/moves';
import { describeRoll, roll, withWheels, type Rolled } from '#main/robot/paths';
import { startLegs, type RunLeg } from '#main/robot/runs';
import { wheelsOf, type Sides } from '#main/robot/wheels';
import { confirmRest } from '../braking';
import { BRAKE_EVERY_MOTOR, runSteps } from '../ev3dev';
import type { Session } from '../session';
import { programOf, type Context, type Handlers } from './context';

type Report = Outcome & Pick<ToolOutput<'ev3_turn'>, 'speed_pct' | 'clamped' | 'program'>;

const STALL_SECONDS = 0.7;

/** What a call asked for, within the limits of its variables. */
interface Request {
  percent: number;
  seconds: number;
  clamps: string[];
}

function limit(args: { speed_pct?: number; duration_s?: number }, { target }: Context): Request {
  const driving = readDriving(target().env);
  const clamps: string[] = [];
  const within = (name: keyof typeof args, fallback: number, most: number, variable: string): number => {
    const asked = args[name] ?? Math.min(fallback, most);
    if (asked > most) clamps.push(`${name} was clamped to ${most} by ${variable}.`);
    if (asked < 0) clamps.push(`${name} was negative and was clamped to 0, so nothing moved.`);
    return clamp(asked, 0, most);
  };
  const percent = within('speed_pct', driving.defaultSpeed, driving.maxSpeed, 'EV3_MAX_SPEED');
  const seconds = within('duration_s', driving.defaultSeconds, driving.maxSeconds, 'EV3_MAX_DURATION');
  return { percent, seconds, clamps };
}

async function report({ percent, clamps }: Request, outcome: Outcome, context: Context): Promise<Report> {
  const { route, firstRuns } = await context.body();
  return {
    ...withNote(outcome, clamps.join(' ')),
    speed_pct: outcome.power_cap ?? percent,
    clamped: clamps.length > 0,
    ...programOf(route.brick, runSteps(firstRuns)),
  };
}

async function reportRoll(
  request: Request,
  { outcome, wheelDegrees, ...path }: Rolled,
  context: Context,
): Promise<ToolOutput<'ev3_turn'>> {
  const [left_degrees, right_degrees] = wheelDegrees;
  return { ...(await report(request, outcome, context)), left_degrees, right_degrees, ...path };
}

/** Gives how far each motor turned. */
async function runTimed(
  driver: Driver,
  legs: RunLeg[],
  seconds: number,
): Promise<{ outcome: Outcome; turned: number[] }> {
  const { motors } = driver;
  const starts = legs.map(({ port }) => motors.stateOf(port).count);
  const order = { kind: 'search', timeoutMs: seconds * 1000, isTimed: true, stallSeconds: STALL_SECONDS } as const;
  const ending = await startLegs(driver, legs, order).ended;
  await motors.untilAtRest();
  const ends = await motors.read(legs.map(({ port }) => port));
  return {
    outcome: outcomeOf(driver, ending, legs),
    turned: ends.map(({ count }, index) => count - (starts[index] ?? 0)),
  };
}

function timedDrive(directions: Sides): Handlers<'move_forward'>['move_forward'] {
  return async (args: ToolArguments<'move_forward'>, context) => {
    const request = limit(args, context);
    const rolled = await withWheels(context, async (driver, profile) => {
      // ev3dev's regulator keeps the speeds equal. With LEGO's firmware the hub has to keep the wheels in step.
      const isInStep = (await context.body()).route.session.stock !== undefined && request.percent > 0;
      const legs = wheelsOf(profile).map(({ port, degreesPerCm }, side) => {
        const way = Math.sign(degreesPerCm) * (directions[side] ?? 0);
        return { port, power: request.percent * way, ...(isInStep && { share: way }) };
      });
      const { outcome, turned } = await runTimed(driver, legs, request.seconds);
      return describeRoll(driver, profile, outcome, turned);
    });
    return { action: context.call.tool, duration_s: request.seconds, ...(await reportRoll(request, rolled, context)) };
  };
}

function travelOptions({ percent }: Request): { power: number; brake: boolean; stall_timeout_seconds: number } {
  if (percent === 0) throw invalidArgument('speed_pct must be above 0, or the move would never get there.');
  return { power: percent, brake: true, stall_timeout_seconds: STALL_SECONDS };
}

async function travel(
  stretch: { cm: number; degrees: number },
  { speed_pct, power, timeout_seconds }: Omit<ToolArguments<'ev3_turn'>, 'degrees'>,
  context: Context,
): Promise<ToolOutput<'ev3_turn'>> {
  if (speed_pct !== undefined && power !== undefined)
    throw invalidArgument('Give either speed_pct or power, not both.');
  const request = limit({ speed_pct: speed_pct ?? power }, context);
  return reportRoll(request, await roll(context, stretch, { ...travelOptions(request), timeout_seconds }), context);
}

function asUnconfirmed(error: unknown): never {
  if (hasCode(error, 'STOP_UNCONFIRMED')) throw error;
  const { code, message } = toErrorData(error);
  throw new RobotError(code, `The stop could not be confirmed; if the robot moves, switch it off. ${message}`);
}

/** The brick has no other way to stop than its brake. */
export async function stopMotors({ call, target, reach }: Context, ports: readonly string[]): Promise<Stopped> {
  const { brick, session, robot, clock } = target().brick.twinRoute ?? (await reach().catch(asUnconfirmed));
  const isWatched = ({ port }: { port: string }): boolean => ports.includes(port) && !robot.motions.has(port);
  const brakeOver = async (link: Session): Promise<void> => {
    // ev3dev's are looked up in the motions' own lane, so that it follows any start that is on its way.
    const motors = await (link.stock ? ports.map((port) => ({ port, id: port })) : link.motors('motion'));
    await link.brake(motors.filter(isWatched));
  };
  const atRest = Promise.all([brakeOver(session), brick.brakeBeside(session, brakeOver)]).then(() =>
    confirmRest({ session, lane: 'stop', clock }, isWatched),
  );
  const note = `${call.client.name} called ${call.tool}.`;
  robot.end(ports, note, call.order, atRest);
  robot.leases.followers.announceStop(note, { ports, by: call.client });
  await atRest.catch(asUnconfirmed);
  return { ok: true, brake: true, at_rest: true };
}

export const driveHandlers: Handlers<keyof typeof driveTools> = {
  move_forward: timedDrive([1, 1]),
  move_backward: timedDrive([-1, -1]),
  turn_left: timedDrive([-1, 1]),
  turn_right: timedDrive([1, -1]),
  ev3_drive_distance: ({ distance_cm: cm, ...options }, context) => travel({ cm, degrees: 0 }, options, context),
  ev3_turn: ({ degrees, ...options }, context) => travel({ cm: 0, degrees }, options, context),

  async ev3_move_motor({ port, degrees, duration_s, speed_pct }, context) {
    if (degrees !== undefined && duration_s !== undefined)
      throw invalidArgument('Give either degrees or duration_s, not both.');
    const request = limit({ duration_s, speed_pct: speed_pct && Math.abs(speed_pct) }, context);
    const sign = (speed_pct ?? 0) < 0 ? -1 : 1;
    const leg = { port, power: sign * request.percent };
    const { outcome, turned } =
      degrees === undefined
        ? await withMotors(context, [port], 'bounded', (driver) => runTimed(driver, [leg], request.seconds))
        : await moveOne(context, { ...leg, by: sign * degrees }, travelOptions(request)).then((done) => ({
            ...done,
            turned: [travelOf(done.moved)],
          }));
    const { tracker } = await context.body();
    const position_degrees = tracker.positionOf(port, tracker.shaft(port).count);
    return { ...(await report(request, outcome, context)), port, travelled_degrees: turned[0] ?? 0, position_degrees };
  },

  async stop(_, { call, target }) {
    const { brick, access } = target();
    const motors = await brick
      .stop(`${call.client.name} called stop.`, { order: call.order, access })
      .catch(asUnconfirmed);
    const program = programOf(brick, BRAKE_EVERY_MOTOR);
    return { ok: true, action: 'stop', at_rest: true, motors: motors.map(({ port }) => port), ...program };
  },
};
