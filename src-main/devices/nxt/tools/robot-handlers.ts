// Driving in centimetres and degrees of the whole robot.
import type { ToolOutput } from '#shared/catalog';
import { parseSensorMap } from '#shared/devices/nxt/ports';
import type { RobotProfile, robotTools } from '#shared/devices/nxt/tools/robot-tools';
import { invalidArgument } from '#shared/errors';
import { roundTo, toDegrees, toRadians } from '#shared/numbers';
import { secondsSince } from '#main/platform/clock';
import type { Brick } from '../brick/brick';
import { toSensorTable } from '../brick/memory';
import { wheelsOf } from '../motors/odometry';
import type { Context, Handlers } from './context';
import { samplePorts, withMotors, type Outcome } from './motion-call';
import { moveClaimed, travelOf, type MoveOptions } from './move-handlers';

type PoseResult = ToolOutput<'drive_distance'>['pose'];

async function readPose({ motors, memory, odometry }: Brick): Promise<PoseResult> {
  await samplePorts(
    motors,
    wheelsOf(memory.profile).map(({ port }) => port),
  );
  const { x, y, heading } = odometry.pose;
  return { x_cm: roundTo(x, 1), y_cm: roundTo(y, 1), heading_degrees: roundTo(heading, 1) };
}

function describeProfile({ memory }: Brick): ToolOutput<'get_robot_profile'> {
  const sensors = Object.entries(memory.value.sensors).map(([port, type]) => `${port}:${type}`);
  return { ...memory.profile, sensors: sensors.join(','), saved: memory.value.profile !== undefined };
}

/** Rolls the wheels in step, each by its distance in cm, and gives how far they really went. */
async function roll(
  context: Context,
  distances: (profile: RobotProfile) => [left: number, right: number],
  { power, ...options }: MoveOptions & { power: number },
): Promise<{ outcome: Outcome; left: number; right: number; profile: RobotProfile; pose: PoseResult }> {
  const { memory } = await context.brick();
  const { profile } = memory;
  const goals = wheelsOf(profile).map((wheel, side) => ({
    ...wheel,
    power,
    by: (distances(profile)[side] ?? 0) * wheel.degreesPerCm,
  }));
  return withMotors(
    context,
    goals.map(({ port }) => port),
    'bounded',
    async (claim) => {
      const { outcome, moved } = await moveClaimed(claim, goals, { ...options, inStep: true });
      if (!claim.brick.isSimulated && !memory.value.profile) {
        const assumed =
          'No robot profile is saved, so 56 mm wheels, 120 mm apart, on B and C are assumed. See set_robot_profile.';
        outcome.note = [outcome.note, assumed].filter(Boolean).join(' ');
      }
      const [left = 0, right = 0] = moved.map((wheel) => travelOf(wheel) / wheel.degreesPerCm);
      return { outcome, left, right, profile, pose: await readPose(claim.brick) };
    },
  );
}

export const robotHandlers: Handlers<keyof typeof robotTools> = {
  async drive_distance({ distance_cm, ...options }, context) {
    const { outcome, left, right, pose } = await roll(context, () => [distance_cm, distance_cm], options);
    return { ...outcome, travelled_cm: roundTo((left + right) / 2, 1), pose };
  },

  async turn_in_place({ degrees, ...options }, context) {
    const arcs = ({ track_width_mm }: RobotProfile): [number, number] => {
      const arcCm = (toRadians(degrees) * track_width_mm) / 20;
      return [-arcCm, arcCm];
    };
    const { outcome, left, right, profile, pose } = await roll(context, arcs, options);
    return { ...outcome, turned_degrees: roundTo(toDegrees(((right - left) * 10) / profile.track_width_mm), 1), pose };
  },

  async robot_pose({ reset }, context) {
    const brick = await context.brick();
    if (reset) brick.odometry.reset(brick.link.clock.now());
    return {
      ...(await readPose(brick)),
      origin_age_seconds: Math.round(secondsSince(brick.link.clock, brick.odometry.originAt)),
    };
  },

  async get_robot_profile(_, context) {
    return describeProfile(await context.brick());
  },

  async set_robot_profile({ sensors, ...changes }, context) {
    const table = sensors === undefined ? undefined : toSensorTable(parseSensorMap(sensors, 'sensors'));
    const brick = await context.brick();
    const { memory } = brick;
    let isDifferent = false;
    await memory.update(() => {
      const profile = { ...memory.profile, ...changes };
      if (profile.left_port === profile.right_port) {
        throw invalidArgument(`left_port and right_port would both be ${profile.left_port}. Give two different ports.`);
      }
      isDifferent = JSON.stringify(profile) !== JSON.stringify(memory.profile);
      return { ...(Object.keys(changes).length > 0 && { profile }), ...(table && { sensors: table }) };
    });
    if (isDifferent) brick.odometry.reset(brick.link.clock.now());
    await readPose(brick);
    return { ok: true, ...describeProfile(brick) };
  },
};
