// Driving in centimetres and degrees of the whole robot.
import { RobotError } from '#shared/errors';
import { roundTo, toDegrees, toRadians, wrapDegrees } from '#shared/numbers';
import type { PoseResult, RobotProfile } from '#shared/robot/profile';
import type { Point, Pose } from '#shared/robot/world';
import { secondsSince } from '#main/platform/clock';
import type { RobotContext } from './body';
import { poseIn, type Frame } from './frame';
import { profileOf, wholePower, withMotors, withNote, frameOf, type Driver, type Outcome } from './motion-call';
import type { CommonHandlers } from './motor-handlers';
import { moveHeld, travelOf, type MoveOptions } from './moves';
import { pathOf, sidesOf, wheelPorts, wheelsOf, type Sides } from './wheels';

const POSE_RESET = 'Somebody has reset the pose, or changed the wheels in the profile.';
export const POSE_LOST =
  'The brick lost its counters, or may have, by a power cycle, a program, a replugged motor or a lost link, so the pose began again at 0 where the robot then stood.';

const whyNew = ({ wasLost }: Frame): string => (wasLost ? POSE_LOST : POSE_RESET);

type DriveOptions = MoveOptions & { power: number };

/** One stretch of constant curvature. */
interface Stretch {
  cm: number;
  degrees: number;
}

export interface Rolled {
  outcome: Outcome;
  /** Of the wheels' motors, where forwards is positive. */
  wheelDegrees: Sides;
  travelled_cm: number;
  turned_degrees: number;
  pose: PoseResult;
}

export function withWheels<T>(
  context: RobotContext,
  work: (driver: Driver, profile: RobotProfile) => Promise<T>,
): Promise<T> {
  return withMotors(
    context,
    (body) => wheelPorts(profileOf(body)),
    'bounded',
    (driver) => work(driver, profileOf(driver.body)),
  );
}

/** `turned` is how far each wheel's motor has turned. */
export async function describeRoll(
  { call, body }: Driver,
  profile: RobotProfile,
  outcome: Outcome,
  turned: number[],
): Promise<Rolled> {
  const wheels = wheelsOf(profile);
  const [left = 0, right = 0] = wheels.map(({ degreesPerCm }, side) => (turned[side] ?? 0) / degreesPerCm);
  const { cm, degrees } = pathOf(profile, [left, right]);
  await body.sample(wheelPorts(profile));
  const { tracker } = body;
  const frame = frameOf(body);
  const isMisled = tracker.isMisled(call.client, frame);
  // Only robot_pose puts a misled client right.
  if (!isMisled) tracker.noteTold(call.client, frame);
  return {
    outcome: withNote(outcome, isMisled && whyNew(frame)),
    wheelDegrees: wheels.map(({ degreesPerCm }, side) => Math.sign(degreesPerCm) * (turned[side] ?? 0) + 0) as Sides,
    travelled_cm: roundTo(cm, 1),
    turned_degrees: roundTo(degrees, 1),
    pose: poseIn(frame),
  };
}

/** With `fromHere`, it starts from where the wheels are, and not from where the last move aimed. */
async function rollHeld(
  driver: Driver,
  profile: RobotProfile,
  { cm, degrees }: Stretch,
  options: DriveOptions & { fromHere?: boolean },
): Promise<Rolled> {
  const sides = sidesOf(profile, cm, degrees);
  const goals = wheelsOf(profile).map(({ port, degreesPerCm }, side) => {
    const by = (sides[side] ?? 0) * degreesPerCm;
    return {
      port,
      power: options.power,
      ...(options.fromHere ? { toCount: driver.motors.stateOf(port).count + by } : { by }),
    };
  });
  const { outcome, moved } = await moveHeld(driver, goals, { ...options, together: true });
  return describeRoll(driver, profile, outcome, moved.map(travelOf));
}

export function roll(context: RobotContext, stretch: Stretch, options: DriveOptions): Promise<Rolled> {
  return withWheels(context, async (driver, profile) => {
    const rolled = await rollHeld(driver, profile, stretch, options);
    return { ...rolled, outcome: withAssumption(driver, profile, rolled.outcome) };
  });
}

function withAssumption({ body }: Driver, profile: RobotProfile, outcome: Outcome): Outcome {
  const { wheel_diameter_mm, track_width_mm, left_port, right_port } = profile;
  const assumed = `No robot profile is saved, so ${wheel_diameter_mm} mm wheels, ${track_width_mm} mm apart, on ${left_port} and ${right_port} are assumed. See ${body.traits.prefix}set_robot_profile.`;
  return withNote(outcome, !body.isSimulated && !body.memory.value.profile && assumed);
}

function sightOf({ x, y, heading }: Pose, to: Point): { cm: number; bearing: number } {
  return {
    cm: Math.hypot(to.x - x, to.y - y),
    bearing: wrapDegrees(toDegrees(Math.atan2(to.y - y, to.x - x)) - heading),
  };
}

/** Each stretch is reckoned from where the one before really ended, and gives nothing if it would be too short to drive. */
function stretchesTo(to: Point, heading: number | undefined, nearCm: number): ((from: Pose) => Stretch | undefined)[] {
  const ifFar = (from: Pose, stretch: (sight: ReturnType<typeof sightOf>) => Stretch): Stretch | undefined =>
    sightOf(from, to).cm > nearCm ? stretch(sightOf(from, to)) : undefined;
  return [
    (from) => ifFar(from, ({ bearing }) => ({ cm: 0, degrees: bearing })),
    // The arc through the point makes up for a turn that ended a little off.
    (from) =>
      ifFar(from, ({ cm, bearing }) => {
        const half = toRadians(bearing);
        return { cm: half === 0 ? cm : (cm * half) / Math.sin(half), degrees: 2 * bearing };
      }),
    (from) => (heading === undefined ? undefined : { cm: 0, degrees: wrapDegrees(heading - from.heading) }),
  ];
}

export const pathHandlers: CommonHandlers<'drive_distance' | 'turn_in_place' | 'drive_arc' | 'drive_to'> = {
  async drive_distance({ distance_cm: cm, power, ...options }, context) {
    const { outcome, travelled_cm, pose } = await roll(
      context,
      { cm, degrees: 0 },
      { ...options, power: wholePower(power) },
    );
    return { ...outcome, travelled_cm, pose };
  },

  async turn_in_place({ degrees, power, ...options }, context) {
    const { outcome, turned_degrees, pose } = await roll(
      context,
      { cm: 0, degrees },
      { ...options, power: wholePower(power) },
    );
    return { ...outcome, turned_degrees, pose };
  },

  async drive_arc({ radius_cm, degrees, power, ...options }, context) {
    const stretch = { cm: radius_cm * toRadians(Math.abs(degrees)), degrees };
    const { outcome, travelled_cm, turned_degrees, pose } = await roll(context, stretch, {
      ...options,
      power: wholePower(power),
    });
    return { ...outcome, travelled_cm, turned_degrees, pose };
  },

  drive_to: ({ x_cm: x, y_cm: y, heading_degrees, power, brake, timeout_seconds }, context) =>
    withWheels(context, async (driver, profile) => {
      const { call, services, body } = driver;
      const { tracker, traits } = body;
      const start = services.clock.now();
      const nearCm = (2 * traits.landsWithinDegrees) / Math.abs(wheelsOf(profile)[0].degreesPerCm);
      const frame = frameOf(body);
      if (tracker.isMisled(call.client, frame))
        throw new RobotError(
          'NO_REFERENCE',
          `${whyNew(frame)} Call ${traits.prefix}robot_pose, and choose the point afresh.`,
        );
      const isUnaware = frame.wasLost && !tracker.wasTold(call.client);
      tracker.noteTold(call.client, frame);
      let outcome: Outcome = { ok: true };
      for (const stretchFrom of stretchesTo({ x, y }, heading_degrees, nearCm)) {
        const secondsLeft =
          timeout_seconds && Math.max(0.01, roundTo(timeout_seconds - secondsSince(services.clock, start), 2));
        const options = { power: wholePower(power), brake, timeout_seconds: secondsLeft, fromHere: true };
        // One that goes nowhere still ends the caller's own run, and gives the hold that was asked for.
        outcome = (await rollHeld(driver, profile, stretchFrom(frame.pose) ?? { cm: 0, degrees: 0 }, options)).outcome;
        if (outcome.ok && frameOf(body) !== frame) outcome = { ...outcome, ok: false, reason: 'stopped' };
        if (!outcome.ok) break;
      }
      return {
        ...withNote(withAssumption(driver, profile, outcome), isUnaware && POSE_LOST),
        pose: poseIn(frameOf(body)),
      };
    }),
};
