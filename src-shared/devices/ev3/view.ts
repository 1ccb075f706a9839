import type { ErrorData } from '../../errors';
import type { RobotView } from '../../robot/profile';
import type { Scene } from '../../robot/world';
import type { Ev3MotorPort, LedColor, LedSide } from './ports';

export type Ev3Button = 'up' | 'center' | 'down' | 'right' | 'left' | 'back';

/** Of a brick with LEGO's firmware. */
export interface Ev3Identity {
  name: string;
  firmware: string;
}

export interface Ev3MotorView {
  port: Ev3MotorPort;
  driver: string;
  position: number;
  speed: number;
  state: 'idle' | 'running' | 'holding' | 'stalled';
  owner?: string;
}

export interface Ev3SensorView {
  port: number;
  /** The end of its address, for each but the first of several on a multiplexer. */
  branch?: string;
  driver: string;
  mode: string;
  modes: string[];
  values: number[];
  units: string;
}

export interface Ev3Readings extends RobotView {
  motors: Ev3MotorView[];
  sensors: Ev3SensorView[];
  leds: Partial<Record<LedSide, LedColor>>;
  batteryVolts?: number;
  /** Why it would refuse a move just now. */
  hindrance?: ErrorData;
  /** Only with LEGO's firmware. */
  stock?: Ev3Identity & { buttons: Ev3Button[]; isProgramRunning: boolean };
}

export interface Ev3View {
  /** The brick that the panel shows and drives. */
  shown?: {
    address: string;
    isDryRun: boolean;
    state: 'disconnected' | 'connecting' | 'connected';
    problem?: ErrorData;
    maxSpeed: number;
    readings?: Ev3Readings;
    /** Of the dry run, while the panel is open. */
    scene?: Scene;
  };
  /** The addresses of the connected bricks, whoever uses them. */
  connected: string[];
}

/** Whether trying again is of no use. */
export function needsNewLogin(problem: ErrorData | undefined): boolean {
  return ['ACCESS_DENIED', 'HOST_KEY_CHANGED', 'INVALID_ARGUMENT'].includes(problem?.code ?? '');
}
