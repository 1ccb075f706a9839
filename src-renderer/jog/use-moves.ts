import { useEffect, useRef } from 'react';
import { clamp } from '#shared/numbers';
import type { JointState } from '#shared/robot/profile';
import { usePreferences } from '../app/preferences';
import { toolOf, useRobotKind, type Port } from '../robot/kind';
import { callLeashed, type JogResult } from './leash';

/** The longest that the tools allow, since a long step at a low speed is what the person asked for. */
const timeout_seconds = 300;
/** A joint that is further than this from its last target has been moved since. In degrees of its motor. */
const LANDS_WITHIN_DEGREES = 5;

interface Moves {
  by(degrees: number): Promise<JogResult>;
  to(degrees: number): Promise<JogResult>;
  home(joint: JointState): Promise<JogResult>;
}

/** The moves of one motor, or of the joint that it drives. */
export function useMoves(port: Port, joint: JointState | undefined): Moves {
  const kind = useRobotKind();
  const power = usePreferences(({ jogSpeed }) => jogSpeed);
  // A step that waits for its turn counts from where the joint is by then.
  const latest = useRef<{ position?: number; target?: number }>({});
  useEffect(() => void (latest.current.position = joint?.position_degrees));
  const motor = { ports: [port], powers: [power], timeout_seconds };
  const to: Moves['to'] = (degrees) => {
    if (!joint) return callLeashed(toolOf(kind, 'move_motors_absolute'), { ...motor, target_degrees: [degrees] }).ended;
    latest.current.target = degrees;
    return callLeashed(toolOf(kind, 'move_joint'), { name: joint.name, degrees, power, timeout_seconds }).ended;
  };
  return {
    to,
    by(degrees) {
      if (!joint) return callLeashed(toolOf(kind, 'move_motors_relative'), { ...motor, degrees: [degrees] }).ended;
      const { position = 0, target = position } = latest.current;
      const from = Math.abs(target - position) * joint.gear_ratio <= LANDS_WITHIN_DEGREES ? target : position;
      return to(clamp(from + degrees, joint.min_degrees ?? -Infinity, joint.max_degrees ?? Infinity));
    },
    home: ({ name }) => callLeashed(toolOf(kind, 'home_joint'), { name }).ended,
  };
}
