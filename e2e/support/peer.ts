import type { MotorPort } from '#shared/devices/nxt/ports';
import type { Load } from '#main/devices/nxt/simulator/shaft';
import type { Cable } from '#main/devices/nxt/transports/cable';
import type { Clock } from '#main/platform/clock';

export type Stimulus =
  | { type: 'none' }
  | { type: 'touch'; pressed: boolean }
  | { type: 'light'; percent: number }
  | { type: 'sound'; percent: number }
  | { type: 'color'; color: 'RED' | 'BLUE' }
  | { type: 'ultrasonic'; distanceCm: number }
  | { type: 'temperature'; celsius: number };

export interface Truth {
  degrees: number;
  degreesPerSecond: number;
  pwm: number;
}

/** A brick in virtual time, and the truth about it that no telegram gives. */
export interface Peer {
  cable: Cable;
  /** A program that answers each message to box 0 in box 10. */
  echoProgram(): Buffer;
  /** As another program would, past the hub. */
  putFile(name: string, data: Buffer): void;
  motor(port: MotorPort): Truth;
  setLoad(port: MotorPort, load: Partial<Load>): void;
  setSensor(port: number, stimulus: Stimulus): void;
  setBattery(millivolts: number): void;
  press(button: 'enter' | 'exit', ms: number): void;
  screenRows(): string[];
  unplug(): void;
  plug(): Promise<void>;
  powerCycle(): Promise<void>;
}

export type PeerFactory = (clock: Clock) => Promise<Peer>;
