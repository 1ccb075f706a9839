// Keeps every motion of a joint's motor within the joint's soft limits, whichever tool asks for it.
import { RobotError } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import { hasLimits, playOf, ratioOf, type Joint } from '#shared/robot/profile';
import type { MotionEnding } from '#main/hub/leases';
import type { Leg } from './body';
import { jointOn } from './memory';
import type { Driver } from './motion-call';

/** Rounding can put a target that is on a limit this far past it. */
const ROUNDING_DEGREES = 0.51;

interface Range {
  joint: Joint;
  /** In counts of its motor. */
  least: number;
  most: number;
}

export function notHomed({ name, home }: Joint, prefix: string): RobotError {
  const fix = home === 'here' ? 'Ask the person to home it' : `Call ${prefix}home_joint`;
  return new RobotError('NO_REFERENCE', `The position of the joint ${name} is not known. ${fix}.`);
}

/** The person may move a joint whose place is lost, since that is how it gets back to its home. */
function rangeOf({ body, call }: Driver, port: string): Range | undefined {
  const joint = jointOn(body.memory, port);
  if (!joint || !hasLimits(joint)) return undefined;
  const place = body.tracker.shaft(port).joint;
  if (!place && call.client.role === 'person') return undefined;
  if (!place) throw notHomed(joint, body.traits.prefix);
  const ends = [joint.min_degrees ?? -Infinity, joint.max_degrees ?? Infinity].map(
    (end) => place.zero + end * ratioOf(joint),
  );
  return { joint, least: Math.min(...ends) - playOf(joint), most: Math.max(...ends) + playOf(joint) };
}

export function describeLimits({ name, min_degrees: least, max_degrees: most }: Joint): string {
  const span =
    least === undefined ? `up to ${most}` : most === undefined ? `from ${least} up` : `from ${least} to ${most}`;
  return `The joint ${name} may go ${span} degrees.`;
}

/** Gives the target, or throws SOFT_LIMIT. A joint that has got past a limit may stay, or come back. */
export function checkTarget(driver: Driver, port: string, target: number): number {
  const range = rangeOf(driver, port);
  if (!range) return target;
  const { count, joint: place } = driver.body.tracker.shaft(port);
  const [least, most] = [Math.min(count, range.least), Math.max(count, range.most)];
  if (target >= least - ROUNDING_DEGREES && target <= most + ROUNDING_DEGREES)
    return Math.min(Math.floor(most), Math.max(Math.ceil(least), target));
  const degrees = roundTo((target - (place?.zero ?? 0)) / ratioOf(range.joint), 1);
  throw new RobotError(
    'SOFT_LIMIT',
    `Motor ${port} would take its joint to about ${degrees} degrees. ${describeLimits(range.joint)} Only the person can widen that.`,
  );
}

export const AT_SOFT_LIMIT: MotionEnding = { reason: 'soft_limit', note: 'A joint is at its soft limit.' };

/** Gives each leg of a run that leads to a limit that limit as its target. Undefined if one is there already. */
export function boundRun<L extends Pick<Leg, 'port' | 'power' | 'share'>>(
  driver: Driver,
  legs: readonly L[],
): (L & { target?: number })[] | undefined {
  const room = legs.map((leg) => {
    const [range, direction] = [rangeOf(driver, leg.port), Math.sign(leg.share ?? leg.power)];
    const { count } = driver.motors.stateOf(leg.port);
    const degrees =
      !range || direction === 0 ? Infinity : Math.floor(direction > 0 ? range.most - count : count - range.least);
    return { leg, count, direction, degrees };
  });
  if (room.some(({ degrees }) => degrees < 1)) return undefined;
  if (legs.length > 1 && legs[0]?.share === undefined && room.some(({ degrees }) => degrees < Infinity)) {
    // The others must not run on while that one slows down for its limit.
    const top = Math.max(...legs.map(({ power }) => Math.abs(power)));
    return boundRun(
      driver,
      legs.map((leg) => ({ ...leg, power: top, share: leg.power / top })),
    );
  }
  // Legs in step all end where the first one has to.
  const progress = Math.min(...room.map(({ leg, degrees }) => (leg.share ? degrees / Math.abs(leg.share) : Infinity)));
  return room.map(({ leg, count, direction, degrees }) => {
    const travel = leg.share === undefined ? direction * degrees : leg.share * progress;
    return Number.isFinite(travel) ? { ...leg, target: count + travel } : leg;
  });
}
