// What every tool that moves a motor goes through.
import { invalidArgument } from '#shared/errors';
import { noteOf } from '#shared/notes';
import { LONGEST_TIMEOUT_SECONDS } from '#shared/robot/fields';
import type { RobotProfile } from '#shared/robot/profile';
import type { Call, HubServices } from '#main/hub/device';
import type { MotionEnding } from '#main/hub/leases';
import type { HeldMotors, MotorReading, RobotBody, RobotContext } from './body';
import type { Frame } from './frame';

/** A call with its motors in hand. */
export interface Driver<Read extends MotorReading = MotorReading> {
  call: Call;
  services: HubServices;
  body: RobotBody<Read>;
  motors: HeldMotors<Read>;
}

export interface Outcome {
  ok: boolean;
  reason?: string;
  note?: string;
  power_cap?: number;
}

export interface PortPower {
  port: string;
  power: number;
}

type Described = Pick<RobotBody, 'defaultProfile' | 'memory' | 'tracker'>;

/** The one that counts for this caller. */
export function profileOf({ defaultProfile, memory }: Described): RobotProfile {
  return { ...defaultProfile, ...memory.value.profile };
}

export const frameOf = (body: Described): Frame => body.tracker.frameFor(profileOf(body));

/** The safety rules that come before any motion. */
export async function clearForMotion<Body extends { isSimulated: boolean }>(
  { call, services }: Pick<RobotContext, 'call' | 'services'>,
  reach: () => Promise<Body>,
): Promise<Body> {
  // With a damaged settings file the cap is unknown, and this throws.
  services.settings();
  const body = await reach();
  services.assertReleased();
  if (call.client.role === 'host' && !body.isSimulated) services.noteRealMotion();
  return body;
}

/** `ports` can depend on the robot, as those of its wheels do. */
export async function withMotors<Read extends MotorReading, T>(
  context: RobotContext<Read>,
  ports: readonly string[] | ((body: RobotBody) => readonly string[]),
  kind: 'bounded' | 'continuous',
  work: (driver: Driver<Read>) => Promise<T>,
): Promise<T> {
  const { call, services } = context;
  const body = await clearForMotion(context, async () => {
    const reached = await context.body();
    return reached.tracker.rebuilds.run(async () => reached);
  });
  // The pose counts from before the first motion, and a profile that cannot be read throws here.
  frameOf(body);
  return body.withMotors(typeof ports === 'function' ? ports(body) : ports, kind === 'continuous', (motors) =>
    work({ call, services, body, motors }),
  );
}

/** Pairs each row with the item at its place in `values`. */
export function zipPorts<Row, Key extends string>(
  rows: readonly Row[],
  name: string,
  key: Key,
  values: readonly number[],
): (Row & Record<Key, number>)[] {
  if (values.length !== rows.length) {
    throw invalidArgument(
      `${name} has ${values.length} items for ${rows.length} ports. Give one for each port, in the same order.`,
    );
  }
  return rows.map((row, index) => ({ ...row, [key]: values[index] }) as Row & Record<Key, number>);
}

/** Bricks take whole powers. One that was not 0 does not become 0. */
export const wholePower = (power: number): number => Math.sign(power) * Math.max(1, Math.round(Math.abs(power))) + 0;

export function withPowers(ports: readonly string[], powers: readonly number[]): PortPower[] {
  return zipPorts(
    ports.map((port) => ({ port })),
    'powers',
    'power',
    powers.map(wholePower),
  );
}

/** The signed power that the person's cap and the device's own limit allow just now. */
export function allowedPower(
  { services, body }: { services: HubServices; body: Pick<RobotBody, 'limits'> },
  power: number,
): number {
  return (
    Math.sign(power) * Math.min(Math.abs(power), services.settings().powerCap, body.limits?.power?.most ?? Infinity)
  );
}

/** The person's limit binds a move too, since some hosts never say that they have given up on a call. */
export function allowedSeconds({ services, body }: Driver, seconds: number): number {
  return Math.min(seconds, services.settings().maxRunSeconds, body.limits?.seconds?.most ?? Infinity);
}

export function withNote<Result extends { note?: string }>(result: Result, note: string | false | undefined): Result {
  return note ? { ...result, note: noteOf(result.note, note) } : result;
}

/** Without an ending, the motion is still under way. */
export function outcomeOf(
  { services, body }: { services: HubServices; body: Pick<RobotBody, 'limits'> },
  ending: MotionEnding | undefined,
  legs: readonly Pick<PortPower, 'power'>[],
): Outcome {
  const [asked, { powerCap, maxRunSeconds }] = [
    Math.max(0, ...legs.map(({ power }) => Math.abs(power))),
    services.settings(),
  ];
  const { power, seconds } = body.limits ?? {};
  const isCapped = powerCap < Math.min(asked, power?.most ?? Infinity);
  const note = noteOf(
    ending?.note,
    ending?.reason === 'timeout' && seconds && `${seconds.setBy} allows a move ${seconds.most} s.`,
    ending?.reason === 'timeout' &&
      maxRunSeconds < LONGEST_TIMEOUT_SECONDS &&
      `The person allows any motion ${maxRunSeconds} s.`,
    isCapped
      ? `The person has capped the power at ${powerCap}.`
      : power && asked > power.most && `The power was clamped to ${power.most} by ${power.setBy}.`,
  );
  return {
    ok: !ending || ending.reason === 'reached' || ending.reason === 'sensor_reached',
    ...(ending && ending.reason !== 'reached' && { reason: ending.reason }),
    ...(note && { note }),
    ...(isCapped && { power_cap: powerCap }),
  };
}

/** What `brake` comes to on this robot. */
export const brakeOf = ({ body }: Driver, brake: boolean): boolean => brake || !body.traits.hasDriveModes;
