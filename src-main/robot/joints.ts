// Mechanisms, in their own degrees.
import type * as z from 'zod';
import { invalidArgument, quote, RobotError } from '#shared/errors';
import { hasLimits, playOf, ratioOf, JOINT_DEFAULTS, type Joint } from '#shared/robot/profile';
import type { CommonTools } from '#shared/robot/tools';
import type { Client } from '#main/hub/device';
import { sleep, type Clock } from '#main/platform/clock';
import type { RobotBody } from './body';
import { home, placeAtHome } from './homing';
import { profileOf, wholePower, withMotors, type Driver, type Outcome } from './motion-call';
import type { CommonHandlers } from './motor-handlers';
import { moveHeld, type MoveOptions } from './moves';
import { describeLimits, notHomed } from './soft-limits';
import { wheelPorts } from './wheels';

type Changes = Omit<z.output<CommonTools['set_joint']['input']>, 'remove' | 'drop_limits'>;

const AT_REST = { forMs: 80, withinDegrees: 1 };
/** After a change of one of these, the counts say something else about the joint. */
const FRAME = ['port', 'gear_ratio', 'reversed'] as const;

const isNamed =
  (name: string) =>
  (joint: Joint): boolean =>
    joint.name.toLowerCase() === name.toLowerCase();

const findJoint = ({ memory }: RobotBody, name: string): Joint | undefined => memory.value.joints?.find(isNamed(name));

function jointNamed(body: RobotBody, name: string): Joint {
  const joint = findJoint(body, name);
  if (joint) return joint;
  const joints = body.memory.value.joints ?? [];
  const known = joints.length > 0 ? `Use ${joints.map((one) => one.name).join(', ')}, or describe` : 'Describe';
  throw invalidArgument(`There is no joint ${quote(name)}. ${known} it with ${body.traits.prefix}set_joint.`);
}

function checked(body: RobotBody, others: Joint[], { port, ...rest }: Omit<Joint, 'port'> & Changes): Joint {
  if (!port) throw invalidArgument("port is missing: give the port of the new joint's motor.");
  const joint = { ...rest, port };
  const rival = others.find((other) => other.port === port);
  if (rival) throw invalidArgument(`Motor ${port} drives the joint ${rival.name} already. Give another port.`);
  if (body.memory.value.profile && wheelPorts(profileOf(body)).includes(port))
    throw invalidArgument(`Motor ${port} is a wheel in the robot profile. Give another port, or change the profile.`);
  if ((joint.min_degrees ?? -Infinity) >= (joint.max_degrees ?? Infinity))
    throw invalidArgument(
      `min_degrees would be ${joint.min_degrees} and max_degrees ${joint.max_degrees}. Make the first the smaller.`,
    );
  if (joint.home === 'touch' && !joint.home_touch_port)
    throw invalidArgument('home_touch_port is missing: give the port of the touch sensor.');
  return joint;
}

/** Any other change could move a limit in the world, as a new gear ratio does. */
function assertOnlyNarrows(before: Joint, after: Joint | undefined): void {
  const { min_degrees: least = -Infinity, max_degrees: most = Infinity, ...rest } = before;
  const { min_degrees = -Infinity, max_degrees = Infinity } = after ?? {};
  const isRestKept = Object.entries(rest).every(([field, value]) => after?.[field as keyof Joint] === value);
  if (isRestKept && min_degrees >= least && max_degrees <= most) return;
  throw new RobotError(
    'ACCESS_DENIED',
    `${describeLimits(before)} A host can only narrow that. Ask the person to change anything else.`,
  );
}

/** A motor that still coasts would roll past its new limits. */
async function assertAtRest(body: RobotBody, clock: Clock, port: string): Promise<void> {
  body.leases.assertFree(port);
  await body.sample([port]);
  const { count } = body.tracker.shaft(port);
  await sleep(clock, AT_REST.forMs);
  await body.sample([port]);
  if (Math.abs(body.tracker.shaft(port).count - count) > AT_REST.withinDegrees)
    throw new RobotError('PORT_BUSY', `Motor ${port} is still turning. Wait until it is at rest.`);
}

async function moveJoint(
  driver: Driver,
  joint: Joint,
  degrees: number,
  options: MoveOptions & { power: number },
): Promise<Outcome> {
  const { count, joint: place } = driver.body.tracker.shaft(joint.port);
  if (!place) throw notHomed(joint, driver.body.traits.prefix);
  if (degrees < (joint.min_degrees ?? -Infinity) || degrees > (joint.max_degrees ?? Infinity))
    throw new RobotError('SOFT_LIMIT', `${describeLimits(joint)} Only the person can widen that.`);
  const wanted = place.zero + degrees * ratioOf(joint);
  const way = wanted - place.follower;
  // The motor first takes up the play in the gears.
  const toCount = Math.abs(way) < 1 ? count : wanted + Math.sign(way) * playOf(joint);
  return (await moveHeld(driver, [{ port: joint.port, power: options.power, toCount }], options)).outcome;
}

function report(body: RobotBody, { name }: Joint, outcome: Outcome): z.output<CommonTools['move_joint']['output']> {
  return { ...outcome, name, position_degrees: body.tracker.joints.find(isNamed(name))?.position_degrees };
}

async function storeJoint(
  body: RobotBody,
  by: Client,
  { remove, drop_limits, ...changes }: z.output<CommonTools['set_joint']['input']>,
): Promise<void> {
  const before = remove ? jointNamed(body, changes.name) : findJoint(body, changes.name);
  await body.memory.update(({ joints = [] }) => {
    const others = joints.filter((one) => one !== before);
    const dropped = drop_limits && { min_degrees: undefined, max_degrees: undefined };
    const after = remove
      ? undefined
      : checked(body, others, {
          ...JOINT_DEFAULTS,
          ...before,
          ...dropped,
          ...changes,
          name: before?.name ?? changes.name,
        });
    if (before && hasLimits(before) && by.role !== 'person') assertOnlyNarrows(before, after);
    // A motion that is under way keeps the limits that it began with.
    for (const joint of [before, after]) if (joint) body.leases.assertFree(joint.port);
    return { joints: [...others, ...(after ? [after] : [])].toSorted((a, b) => a.port.localeCompare(b.port)) };
  });
  const joint = findJoint(body, changes.name);
  if (joint && !before && joint.home === 'here') await placeAtHome(body, joint, 0);
  else if (joint && FRAME.some((field) => before?.[field] !== joint[field]))
    await body.tracker.mark(joint.port, { joint: undefined });
}

export const jointHandlers: CommonHandlers<'set_joint' | 'move_joint' | 'home_joint'> = {
  async set_joint(wanted, context) {
    const body = await context.body();
    const port = wanted.port ?? findJoint(body, wanted.name)?.port;
    if (port && !wanted.remove) await assertAtRest(body, context.services.clock, port);
    await body.tracker.rebuilds.run(() => storeJoint(body, context.call.client, wanted));
    return { ok: true, joints: body.tracker.joints };
  },

  move_joint: ({ name, degrees, power, ...options }, context) =>
    withMotors(
      context,
      (body) => [jointNamed(body, name).port],
      'bounded',
      async (driver) => {
        const joint = jointNamed(driver.body, name);
        return report(
          driver.body,
          joint,
          await moveJoint(driver, joint, degrees, { ...options, power: wholePower(power) }),
        );
      },
    ),

  home_joint: ({ name, power }, context) =>
    withMotors(
      context,
      (body) => [jointNamed(body, name).port],
      'bounded',
      async (driver) => {
        const joint = jointNamed(driver.body, name);
        const options = { power: wholePower(power), brake: true };
        const outcome = await home(driver, joint, options.power, (degrees) =>
          moveJoint(driver, joint, degrees, options),
        );
        return report(driver.body, joint, outcome);
      },
    ),
};
