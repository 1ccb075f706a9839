// Finding a joint's place. It is the one motion that passes a soft limit, since the end stop lies beyond it.
import { RobotError } from '#shared/errors';
import { clamp } from '#shared/numbers';
import { hasLimits, playOf, ratioOf, type Joint } from '#shared/robot/profile';
import type { MotionEnding } from '#main/hub/leases';
import type { HeldSensor, Motion, RobotBody } from './body';
import { allowedPower, allowedSeconds, outcomeOf, type Driver, type Outcome } from './motion-call';
import { endedWith } from './runs';
import { AT_SOFT_LIMIT } from './soft-limits';
import { StallWatch } from './stall-watch';
import { endWhen } from './until';

const STALL_MS = { atEndStop: 400, elsewhere: 1000 };
/** Of the joint's range, or of a whole turn where it has no two limits. */
const SEARCH = { shareOfRange: 1.25, marginDegrees: 20 };
/** A motor that is not plugged in stalls too, so the joint has to show that it can come away. In degrees of the motor. */
const BACK_OFF_DEGREES = 12;
/** A stall this far from where the end stop is known to be is something in the way. In degrees of the joint. */
const MOST_DRIFT_DEGREES = 10;
/** How closely a touch sensor is placed, in degrees of the motor, and the least power that is used for it. */
const SWITCH = { withinDegrees: 4, leastPower: 3 };

const NOT_FOUND: MotionEnding = {
  reason: 'max_ticks_reached',
  note: 'The joint did not meet its home within its reach. Ask the person to check it, and to home it.',
};

/** `push` is the way in which the motor has taken up the gears' play, or 0 if that is not known. */
export function placeAtHome(
  { tracker }: RobotBody,
  joint: Joint,
  push: number,
  count = tracker.shaft(joint.port).count,
): Promise<void> {
  const follower = count - push * playOf(joint);
  const now = tracker.shaft(joint.port).count;
  const place = {
    zero: follower - joint.home_degrees * ratioOf(joint),
    follower: clamp(follower, now - playOf(joint), now + playOf(joint)),
  };
  return tracker.mark(joint.port, { joint: place, searchedFrom: undefined });
}

/** The counts between which the motor may look for its home. */
type Reach = [least: number, most: number];

/** A host's searches share one reach, so that trying again cannot take the joint further and further. */
async function reachOf({ body, motors }: Driver, joint: Joint, mayShiftLimits: boolean): Promise<Reach> {
  const { port, min_degrees: least, max_degrees: most, home_degrees, gear_ratio } = joint;
  const range =
    least === undefined || most === undefined ? 360 : Math.max(most, home_degrees) - Math.min(least, home_degrees);
  const degrees = (SEARCH.shareOfRange * range + SEARCH.marginDegrees) * gear_ratio;
  const { count } = motors.stateOf(port);
  const { joint: place, searchedFrom = count } = body.tracker.shaft(port);
  if (mayShiftLimits) return [count - degrees, count + degrees];
  if (!place) {
    await body.tracker.mark(port, { searchedFrom });
    return [searchedFrom - degrees, searchedFrom + degrees];
  }
  const angles = [home_degrees - MOST_DRIFT_DEGREES, home_degrees + MOST_DRIFT_DEGREES];
  const ends = angles.map((angle) => place.zero + angle * ratioOf(joint));
  return [Math.min(...ends) - playOf(joint), Math.max(...ends) + playOf(joint)];
}

const countOf = ({ motors }: Driver, { port }: Joint): number => motors.stateOf(port).count;

function search(driver: Driver, { port }: Joint, power: number, stallMs: number, reach: Reach): Motion {
  const target = reach[power < 0 ? 0 : 1];
  const degrees = Math.sign(power) * (target - driver.motors.stateOf(port).count);
  if (degrees <= driver.body.traits.landsWithinDegrees) return endedWith(AT_SOFT_LIMIT);
  const speed = Math.abs(allowedPower(driver, power)) * driver.body.traits.degreesPerSecondPerPower;
  const seconds = allowedSeconds(driver, Math.ceil((2 * degrees) / speed) + 3);
  const legs = [{ port, power, target, stall: new StallWatch(port, stallMs) }];
  return driver.motors.start({ kind: 'search', legs, timeoutMs: seconds * 1000, holdsAfter: true });
}

/** How a search ended, and the motor's count at that moment. */
type Found = [MotionEnding, number];

async function countAtEnd(driver: Driver, joint: Joint, ending: Promise<MotionEnding>): Promise<Found> {
  const found: Found = [await ending, countOf(driver, joint)];
  await driver.motors.untilAtRest();
  return found;
}

interface Pass {
  found: Found;
  /** The furthest that the motor was seen to turn between two readings of the sensor. */
  stride: number;
  /** A count at which the sensor was certainly not met yet. */
  lastClear: number;
}

async function runToSwitch(driver: Driver, joint: Joint, motion: Motion, isMet: () => Promise<boolean>): Promise<Pass> {
  let [stride, lastClear] = [0, countOf(driver, joint)];
  const ending = endWhen(driver, motion, async () => {
    const before = countOf(driver, joint);
    const met = await isMet();
    stride = Math.max(stride, Math.abs(countOf(driver, joint) - before));
    if (!met) lastClear = before;
    return met;
  });
  const found = await countAtEnd(driver, joint, ending);
  return { found, stride, lastClear };
}

/**
 * A sensor that is pressed already is left first, so that the joint always meets it from the same side. If the readings
 * came too seldom to place it, as over Bluetooth, the joint leaves it and comes back more slowly.
 */
async function findSwitch(
  driver: Driver,
  joint: Joint,
  power: number,
  reach: Reach,
  sensor: HeldSensor,
): Promise<Found> {
  const isPressed = async (): Promise<boolean> => (await sensor.read()).value === true;
  const until = (atPower: number, isMet: () => Promise<boolean>): Promise<Pass> =>
    runToSwitch(driver, joint, search(driver, joint, atPower, STALL_MS.elsewhere, reach), isMet);
  const isReached = ({ found: [ending] }: Pass): boolean => ending.reason === 'sensor_reached';

  /** A cam that the joint has overshot leaves the sensor released too, so it also has to be back at `clear`. */
  async function leaveAndMeet(clear: number, atPower: number): Promise<Pass> {
    const left = await until(-power, async () => {
      const isBack = Math.sign(power) * (clear - countOf(driver, joint)) >= 0;
      return !(await isPressed()) && isBack;
    });
    return isReached(left) ? until(atPower, isPressed) : left;
  }

  const first = await ((await isPressed()) ? leaveAndMeet(countOf(driver, joint), power) : until(power, isPressed));
  const slower = Math.max(SWITCH.leastPower, Math.floor((Math.abs(power) * SWITCH.withinDegrees) / first.stride));
  if (!isReached(first) || slower >= Math.abs(power)) return first.found;
  return (await leaveAndMeet(first.lastClear, Math.sign(power) * slower)).found;
}

export async function home(
  driver: Driver,
  joint: Joint,
  speed: number,
  moveTo: (degrees: number) => Promise<Outcome>,
): Promise<Outcome> {
  const { call, body, motors } = driver;
  const known = body.tracker.shaft(joint.port).joint;
  const mayShiftLimits = call.client.role === 'person' || !hasLimits(joint);
  if (joint.home === 'here') {
    // A simulator has no person beside it, and no place that could be wrong.
    if (!mayShiftLimits && (known || !body.isSimulated))
      throw new RobotError(
        'ACCESS_DENIED',
        `The joint ${joint.name} has no end stop or sensor to home at, so only the person can say where it is. Ask the person.`,
      );
    if (motors.stateOf(joint.port).isRunning) motors.haltRuns(true);
    await motors.untilAtRest();
    if (!motors.lease.ending) await placeAtHome(body, joint, 0);
    return outcomeOf(driver, motors.lease.ending, []);
  }

  const towardsHome = joint.home_direction === 'min' ? -1 : 1;
  const push = towardsHome * Math.sign(ratioOf(joint));
  const power = push * speed;
  const reach = await reachOf(driver, joint, mayShiftLimits);
  const [ending, count] =
    joint.home === 'touch'
      ? await body.withSensor(joint.home_touch_port ?? 0, 'touch', (sensor) =>
          findSwitch(driver, joint, power, reach, sensor),
        )
      : await countAtEnd(driver, joint, search(driver, joint, power, STALL_MS.atEndStop, reach).ended);
  if (ending.reason === AT_SOFT_LIMIT.reason) return outcomeOf(driver, NOT_FOUND, [{ power }]);
  if (ending.reason !== (joint.home === 'touch' ? 'sensor_reached' : 'stalled'))
    return outcomeOf(driver, ending, [{ power }]);

  const drift = known && Math.abs((count - push * playOf(joint) - known.zero) / ratioOf(joint) - joint.home_degrees);
  if (drift && drift > MOST_DRIFT_DEGREES && !mayShiftLimits) {
    const note = `The joint met something ${Math.round(drift)} degrees from its known home, which is kept. Clear its way, or ask the person to home it.`;
    return outcomeOf(driver, { reason: 'stalled', note }, [{ power }]);
  }
  await placeAtHome(body, joint, push, count);
  const away = joint.home_degrees - (towardsHome * BACK_OFF_DEGREES) / joint.gear_ratio;
  const outcome = await moveTo(clamp(away, joint.min_degrees ?? -Infinity, joint.max_degrees ?? Infinity));
  if (outcome.reason === 'stalled') await body.tracker.mark(joint.port, { joint: undefined });
  return outcome;
}
