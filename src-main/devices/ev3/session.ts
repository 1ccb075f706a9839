// One open connection to a brick, whichever firmware answers. All of the code above it is the same for both.
import type { Ev3MotorPort, LedColor, LedSide } from '#shared/devices/ev3/ports';
import type { Ev3Button, Ev3Identity, Ev3Readings, Ev3SensorView } from '#shared/devices/ev3/view';
import type { RobotError } from '#shared/errors';
import type { Lane } from './link/link';
import type { Run } from './pacing';
import type { BrickFiles } from './stock/files';

/** Since any moment before. Only the differences count. */
export interface DrivenTime {
  ms: number;
  /** For finding a stall. It is less while the motor creeps, since a slow link lets the force rise only slowly. */
  pushedMs: number;
}

export interface Motor {
  /** Names one unbroken run of its counter. On ev3dev it is the motor's folder. */
  id: string;
  /** A to D, or else most of its address, such as `in3:i2c3:M1` on a multiplexer. */
  port: string;
  address: string;
  driver: string;
  /** Like position and speed, in encoder counts, which are degrees on every EV3 and NXT motor. 0 if unknown. */
  maxSpeed: number;
  /** It can only be told multiples of this speed. */
  speedStep: number;
  position: number;
  speed: number;
  /** Any of running, ramping, holding, overloaded and stalled. */
  flags: string[];
  /** With LEGO's firmware, whose short runs leave a motor without power whenever the link pauses. */
  driven?: DrivenTime;
}

export type MotorName = Pick<Motor, 'id' | 'port'>;

export interface Sensor extends Ev3SensorView {
  /** On ev3dev it is the sensor's folder. */
  id: string;
  address: string;
}

export interface TimedRun extends Run {
  motor: Motor;
  /** That of its whole move, which limits the force where the firmware lets us. */
  power: number;
  /** The count at which LEGO's firmware is to brake it without waiting for us. */
  upTo?: number;
}

export interface Battery {
  volts?: number;
  amps?: number;
}

export interface Everything {
  motors: Motor[];
  sensors: Sensor[];
  battery: Battery;
  leds: Ev3Readings['leds'];
  buttons?: Ev3Button[];
}

/** What only LEGO's firmware gives us. Paths are the brick's own. */
export interface Extras {
  readonly files: BrickFiles;
  buttons(): Promise<Ev3Button[]>;
  showLines(lines: string[]): Promise<void>;
  startProgram(path: string): Promise<void>;
  /** The session's `hush` ends it. */
  playFile(path: string): Promise<void>;
}

/** A request leaves before its method returns, unless the firmware is still answering another. */
export interface Session {
  readonly isOpen: boolean;
  /** With a motor's `id`, it tells one run of a counter from every other. */
  readonly identity?: string;
  /** The brick's own, which lasts. */
  readonly serialNumber?: string;
  /** Only with LEGO's firmware. */
  readonly stock?: Ev3Identity;
  /** The longest run that it takes. */
  readonly longestRunMs: number;
  /** Only LEGO's firmware tells. */
  readonly isProgramRunning: boolean;
  /** Why a brick that answers would refuse a move just now. */
  readonly hindrance?: RobotError;

  motors(lane: Lane): Promise<Motor[]>;
  /** Throws if the brick lacks what makes a move safe. */
  prepareToDrive?(): Promise<void>;
  /** Sends the runs, and brings `motors` up to date. A motion's first runs come with all motors that are to be `guarded`. */
  drive(runs: TimedRun[], motors: Motor[], guarded?: Motor[]): Promise<void>;
  /** Names the motors that the brick is to stop if the connection closes. */
  guard(motors: Motor[]): Promise<void>;
  /** It follows any start that is on its way. */
  brake(motors: MotorName[]): Promise<void>;
  brakeEverything(endsProgram: boolean): Promise<void>;
  /** Brakes `again`, and reads the motors. The `doubtful` ones have no encoder that could show them at rest. */
  checkBraking(lane: Lane, again: MotorName[]): Promise<{ motors: Motor[]; doubtful: MotorName[] }>;
  /** Takes the power off motors that are at rest, where braking needs power. */
  release(ports: Ev3MotorPort[]): Promise<void>;

  sensors(): Promise<Sensor[]>;
  /** It returns once the sensor's values are those of the new mode. */
  setMode(sensor: Sensor, mode: string): Promise<void>;
  /** What the brick knows of a port on which it lists nothing, as a sentence. */
  explainEmptyPort(port: string | number): Promise<string | undefined>;

  everything(): Promise<Everything>;
  battery(): Promise<Battery>;
  /** Gives what the lights then show. */
  setLeds(color: LedColor, side: LedSide | 'both'): Promise<{ color: LedColor; side: LedSide | 'both' }>;
  /** Gives the frequency that was played. */
  beep(frequencyHz: number, ms: number): Promise<number>;
  speak(text: string): Promise<void>;
  /** Interrupts the speech or the beep. */
  hush(): Promise<void>;
  /** Throws OTHER_FIRMWARE on ev3dev. */
  extras(): Promise<Extras>;
  close(): void;
}
