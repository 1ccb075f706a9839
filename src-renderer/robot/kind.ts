import { createContext, use } from 'react';
import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { MOTOR_PORTS } from '#shared/devices/nxt/ports';

/** Which robot the controls inside a page drive. */
export interface RobotKind {
  /** Of its tools' names. */
  prefix: '' | 'ev3_';
  ports: readonly Port[];
  /** False for a robot that always brakes. */
  canCoast: boolean;
}

export type Port = Ev3MotorPort;

export const NXT: RobotKind = { prefix: '', ports: MOTOR_PORTS, canCoast: true };

export const RobotKindContext = createContext(NXT);
export const useRobotKind = (): RobotKind => use(RobotKindContext);

/** The robot layer's tools are the same on every robot, but for their ports. The EV3's have the most, and give the types. */
export const toolOf = <Name extends string>({ prefix }: RobotKind, name: Name): `ev3_${Name}` =>
  `${prefix}${name}` as `ev3_${Name}`;

/** A profile names its ports as text. */
export const asPort = (port: string): Port => port as Port;
