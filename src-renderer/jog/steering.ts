import { roundTo } from '#shared/numbers';
import type { RobotProfile } from '#shared/robot/profile';
import { asPort } from '../robot/kind';
import type { JogCommand } from './jog';

/** Each from -1 to 1. */
export interface Stick {
  right: number;
  forward: number;
}

export type Wheels = Pick<RobotProfile, 'left_port' | 'right_port' | 'left_reversed' | 'right_reversed'>;

export const CENTRE: Stick = { right: 0, forward: 0 };
const DEAD_ZONE = 0.2;

const KEYS: Record<string, Partial<Stick>> = {
  ArrowUp: { forward: 1 },
  ArrowDown: { forward: -1 },
  ArrowLeft: { right: -1 },
  ArrowRight: { right: 1 },
  KeyW: { forward: 1 },
  KeyS: { forward: -1 },
  KeyA: { right: -1 },
  KeyD: { right: 1 },
};

export const isDriveKey = (code: string): boolean => Object.hasOwn(KEYS, code);
export const isCentred = ({ right, forward }: Stick): boolean => right === 0 && forward === 0;

export function stickOfKeys(codes: Iterable<string>): Stick {
  const sum = (axis: keyof Stick): number =>
    Math.sign([...codes].reduce((total, code) => total + (KEYS[code]?.[axis] ?? 0), 0));
  return { right: sum('right'), forward: sum('forward') };
}

/** In steps, with a dead zone on each axis, so that a trembling hand neither steers nor floods the link. */
export function stickOfAxes(right: number, forward: number): Stick {
  const step = (axis: number): number =>
    Math.abs(axis) > DEAD_ZONE
      ? roundTo(Math.sign(axis) * Math.min(1, (Math.abs(axis) - DEAD_ZONE) / (1 - DEAD_ZONE)), 1)
      : 0;
  return { right: step(right), forward: step(forward) };
}

/** No wheel goes faster than `speed`. Sideways alone spins on the spot. */
export function driveCommand({ right, forward }: Stick, speed: number, profile: Wheels): JogCommand | undefined {
  const turn = right * (1 - Math.abs(forward) / 2);
  const scale = speed / Math.max(1, Math.abs(forward) + Math.abs(turn));
  const powers = [
    roundTo((forward + turn) * scale * (profile.left_reversed ? -1 : 1), 0),
    roundTo((forward - turn) * scale * (profile.right_reversed ? -1 : 1), 0),
  ];
  return powers.every((power) => power === 0)
    ? undefined
    : { ports: [profile.left_port, profile.right_port].map(asPort), powers };
}
