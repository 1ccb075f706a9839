// The pose, and how the robot is built.
import type * as z from 'zod';
import { hasCode, invalidArgument, quote } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import type { RobotView, SensorMount } from '#shared/robot/profile';
import type { CommonTools } from '#shared/robot/tools';
import type { Client } from '#main/hub/device';
import { secondsSince } from '#main/platform/clock';
import type { RobotBody } from './body';
import { geometryOf, poseIn } from './frame';
import { profileOf, frameOf } from './motion-call';
import type { CommonHandlers } from './motor-handlers';
import { POSE_LOST } from './paths';
import { wheelPorts } from './wheels';
import { mountedAt, pointAhead } from '#shared/robot/geometry';

const NUMBER = String.raw`[+-]?(?:\d{1,3}(?:\.\d*)?|\.\d+)`;
const MOUNT = new RegExp(`^([1-4]):(${NUMBER})(?::(${NUMBER}))?(?::(${NUMBER}))?$`);

/** Reads `4:8:0:0`, whatever its spaces. The last two numbers can be left out. */
export function parseMounts(text: string): SensorMount[] {
  const entries = text.replaceAll(/\s/g, '').split(',').filter(Boolean);
  const mounts = entries.map((entry) => {
    const [, port, ahead, left = 0, heading = 0] = MOUNT.exec(entry) ?? [];
    if (!port)
      throw invalidArgument(
        `sensor_mounts has the entry ${quote(entry)}. Write port:ahead_cm:left_cm:heading_degrees, such as 4:8:0:0.`,
      );
    return {
      port: Number(port),
      ahead_cm: Number(ahead) + 0,
      left_cm: Number(left) + 0,
      heading_degrees: Number(heading) + 0,
    };
  });
  const twice = mounts.find(({ port }, index) => mounts.findIndex((other) => other.port === port) < index);
  if (twice) throw invalidArgument(`sensor_mounts gives port ${twice.port} two places. Keep one.`);
  return mounts;
}

/** Where a distance that a sensor has just measured ends, if the profile says where that sensor sits. */
export async function placeDistance(
  body: RobotBody,
  port: number,
  cm: number,
): Promise<{ obstacle?: { x_cm: number; y_cm: number } }> {
  const mount = body.memory.value.mounts?.find((one) => one.port === port);
  if (!mount) return {};
  await body.sample(wheelPorts(profileOf(body)));
  const { x, y } = pointAhead(mountedAt(frameOf(body).pose, mount), cm);
  return { obstacle: { x_cm: roundTo(x, 1), y_cm: roundTo(y, 1) } };
}

/** From memory. */
export function viewOf(body: Pick<RobotBody, 'defaultProfile' | 'memory' | 'tracker'>): RobotView {
  const { mounts = [] } = body.memory.value;
  return { profile: profileOf(body), joints: body.tracker.joints, mounts, pose: poseIn(frameOf(body)) };
}

/** A robot is also described while it is being built, and so while a motor is not plugged in. */
function arePluggedIn(body: RobotBody, ports: readonly string[]): Promise<boolean> {
  return body.sample(ports).then(
    () => true,
    (error: unknown) => (hasCode(error, 'MOTOR_NOT_FOUND') ? false : Promise.reject(error)),
  );
}

async function describeProfile(body: RobotBody): Promise<z.output<CommonTools['get_robot_profile']['output']>> {
  const { profile, joints = [], mounts = [] } = body.memory.value;
  const ports = joints.map(({ port }) => port);
  const arePlaced = joints.length > 0 && (await arePluggedIn(body, ports));
  return {
    ...profileOf(body),
    saved: profile !== undefined,
    ...(joints.length > 0 && { joints: arePlaced ? body.tracker.joints : joints }),
    ...(mounts.length > 0 && { sensor_mounts: mounts }),
  };
}

/** `extra` goes into the same file, in the same write. */
export async function saveProfile(
  body: RobotBody,
  by: Client,
  { sensor_mounts, ...changes }: z.output<CommonTools['set_robot_profile']['input']>,
  extra: object = {},
): Promise<z.output<CommonTools['set_robot_profile']['output']>> {
  const mounts = sensor_mounts === undefined ? undefined : parseMounts(sensor_mounts);
  await body.tracker.rebuilds.run(async () => {
    const geometry = geometryOf(profileOf(body));
    await body.memory.update(({ profile: before, joints = [] }) => {
      const profile = { ...before, ...changes };
      const ports = wheelPorts({ ...body.defaultProfile, ...profile });
      if (ports[0] === ports[1])
        throw invalidArgument(`left_port and right_port would both be ${ports[0]}. Give two different ports.`);
      const joint = joints.find(({ port }) => port === changes.left_port || port === changes.right_port);
      if (joint)
        throw invalidArgument(`Motor ${joint.port} drives the joint ${joint.name}. Give the wheel another port.`);
      return { ...(Object.keys(changes).length > 0 && { profile }), ...(mounts && { mounts }), ...extra };
    });
    // What the wheels turned before now belongs to the old geometry.
    await arePluggedIn(body, wheelPorts(profileOf(body)));
    if (geometryOf(profileOf(body)) !== geometry) body.tracker.resetPose(by);
    frameOf(body);
  });
  return { ok: true, ...(await describeProfile(body)) };
}

export const profileHandlers: CommonHandlers<'robot_pose' | 'get_robot_profile' | 'set_robot_profile'> = {
  async robot_pose({ reset }, context) {
    const body = await context.body();
    const { tracker } = body;
    await body.sample(wheelPorts(profileOf(body)));
    if (reset) tracker.resetPose(context.call.client);
    const frame = frameOf(body);
    if (reset) await tracker.save();
    tracker.noteTold(context.call.client, frame);
    return {
      ...poseIn(frame),
      origin_age_seconds: Math.round(secondsSince(context.services.clock, frame.originAt)),
      ...(frame.wasLost && { note: POSE_LOST }),
    };
  },

  get_robot_profile: async (_, context) => describeProfile(await context.body()),
  set_robot_profile: async (changes, context) => saveProfile(await context.body(), context.call.client, changes),
};
