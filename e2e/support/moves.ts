// Scores moves by the true shaft angle, as firmware-brick/baseline.mjs does.
import type { Load } from '#main/devices/nxt/simulator/shaft';
import type { Random } from './random';
import { ROBOT_LOAD, type Rig, type Trace } from './rig';

const SETTLED_BAND_DEGREES = 2;
const WATCH_MS = 1000;
const UNLOADED: Load = { inertia: 0, friction: 0, torque: 0, stalled: false };

export interface MoveCase {
  degrees: number;
  /** Its sign is the direction. */
  power: number;
  load: Partial<Load>;
  millivolts?: number;
  brake?: boolean;
}

export interface Score {
  ok: boolean;
  error: number;
  overshoot: number;
  /** When the shaft was last more than 2 degrees from where it ended. */
  settledMs: number;
  returnedMs: number;
  /** How often it swung from more than 2 degrees on one side of the target to the other. */
  swings: number;
  /** Between the result and the true travel. */
  reportError: number;
  topSpeed: number;
  /** Degrees along the move. */
  track: [ms: number, degrees: number][];
}

export const GRID: (MoveCase & { loadName: string })[] = Object.entries({ unloaded: {}, robot: ROBOT_LOAD }).flatMap(
  ([loadName, load]) =>
    [10, 45, 90, 360, 2000].flatMap((degrees) =>
      [20, 40, 75, 100].map((power) => ({ loadName, load, degrees, power })),
    ),
);

/** Any target and power, with each load anywhere in its promised range and often at an end of it. */
export function randomCase(random: Random): MoveCase {
  const upTo = (most: number): number => random.pick([0, most, random.between(0, most)]);
  const power = random.pick([random.int(3, 20), random.int(1, 100), 100]);
  const degrees = Math.min(power * 25, random.pick([random.int(1, 15), random.int(10, 120), random.int(100, 900)]));
  const load = { inertia: upTo(0.004), friction: upTo(0.1), torque: upTo(0.1) * random.pick([-1, 1]) };
  return { degrees, power: power * random.pick([-1, 1]), load, millivolts: 6500 + upTo(2500) };
}

export function scoreTrace(
  trace: Trace,
  degrees: number,
  direction: number,
): Omit<Score, 'ok' | 'returnedMs' | 'reportError'> {
  const start = Math.round(trace[0]?.degrees ?? NaN);
  const track = trace.map(({ ms, degrees: angle }): [number, number] => [ms, direction * (angle - start)]);
  const final = track.at(-1)?.[1] ?? NaN;
  const sides = track
    .filter(([, angle]) => Math.abs(angle - degrees) > SETTLED_BAND_DEGREES)
    .map(([, angle]) => Math.sign(angle - degrees));
  return {
    track,
    error: final - degrees,
    overshoot: track.reduce((most, [, angle]) => Math.max(most, angle), 0) - degrees,
    settledMs: track.findLast(([, angle]) => Math.abs(angle - final) > SETTLED_BAND_DEGREES)?.[0] ?? 0,
    swings: sides.filter((side, index) => side !== (sides[index - 1] ?? side)).length,
    topSpeed: trace.reduce((most, { degreesPerSecond }) => Math.max(most, direction * degreesPerSecond), 0),
  };
}

/** One move of motor A from rest, through the tool. The load appears with the call, so the controller knows nothing of it. */
export async function measureMove(
  rig: Rig,
  { degrees, power, load, millivolts = 8000, brake = true }: MoveCase,
): Promise<Score> {
  const { peer, clock, call } = rig;
  peer.setLoad('A', { ...UNLOADED, stalled: true });
  peer.setBattery(millivolts);
  await call('stop_motor', { port: 'A' });
  await clock.advance(700);
  const { position_degrees } = await call('motor_position', { port: 'A' });

  const finish = rig.trace('A');
  const start = clock.now();
  // A weight is let go only once the motor has power, or it would be falling before the move begins.
  const release = (): void => {
    if (!load.torque || peer.motor('A').pwm !== 0) peer.setLoad('A', { ...UNLOADED, ...load });
    else clock.after(0.5, release);
  };
  release();
  const target_degrees = position_degrees + Math.sign(power) * degrees;
  const result = await call('move_motor_absolute', {
    port: 'A',
    power: Math.abs(power),
    target_degrees,
    brake,
    timeout_seconds: 60,
  });
  const returnedMs = clock.now() - start;
  await clock.advance(WATCH_MS);
  const score = scoreTrace(finish(), degrees, Math.sign(power));
  const travelled = score.track[Math.floor(returnedMs)]?.[1] ?? NaN;
  return {
    ...score,
    ok: result.ok,
    returnedMs,
    reportError: Math.sign(power) * (result.actual_degrees - position_degrees) - travelled,
  };
}

export function geometricMean(values: readonly number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length);
}

/** From 1 to 8 ms each way, and once in about 400 ms nothing moves for 100 ms. */
export function jitterWithStalls(rig: Rig, random: Random): () => number {
  let stallAt = rig.clock.now() + random.between(0, 400);
  return () => {
    if (rig.clock.now() < stallAt) return random.between(0.5, 8);
    stallAt = rig.clock.now() + random.between(200, 800);
    return 100;
  };
}
