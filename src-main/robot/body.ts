// What a device gives the robot layer: motors and sensors in plain units. Counts and positions are degrees of a shaft.
import type { Reading } from '#shared/robot/fields';
import type { RobotProfile } from '#shared/robot/profile';
import type { Call, HubServices } from '#main/hub/device';
import type { Lease, Leases, MotionEnding } from '#main/hub/leases';
import type { RobotMemory } from './memory';
import type { RunStalls, StallWatch } from './stall-watch';
import type { Tracker } from './tracker';

export interface Leg {
  port: string;
  /** From -100 to 100, before any cap. A move takes only its size. */
  power: number;
  /** The count at which a move ends. A run or a search ends there too, with `soft_limit`, and must not pass it. */
  target?: number;
  /** Given if the legs keep in step: this one's travel for each degree of the longest, from -1 to 1. */
  share?: number;
  stall: StallWatch;
}

export interface MotionOrder {
  /** A `move` ends once every leg has settled. A `run` outlives its call, and a `search` is ended by its call. */
  kind: 'move' | 'run' | 'search';
  legs: Leg[];
  timeoutMs: number;
  /** Whether a normal end is followed by a hold, on a robot that can hold. */
  holdsAfter?: boolean;
  isUnregulated?: boolean;
  /** A search gives up once any motor has turned this far. */
  mostDegrees?: number;
  /** Whether `timeoutMs` is how long a search is meant to last. */
  isTimed?: boolean;
}

export interface Motion {
  readonly ending: MotionEnding | undefined;
  readonly ended: Promise<MotionEnding>;
  /** Settles once the robot has confirmed the start, or the motion has ended. */
  untilStarted(): Promise<void>;
  /** The first ending counts. */
  end(ending: MotionEnding): void;
}

export interface MotorReading {
  /** It goes on from move to move, whatever is zeroed. */
  count: number;
  /** From the motor's zero. */
  position: number;
}

/** Motors that one call has leased. They have been read just now, and go on as they were until `start`. */
export interface HeldMotors<Read extends MotorReading = MotorReading> {
  readonly lease: Lease<string>;
  /** As of the latest reading. */
  stateOf(port: string): { count: number; isRunning: boolean; stalls: RunStalls };
  read(ports: readonly string[]): Promise<Read[]>;
  /** Under a lease that has ended, it starts nothing and gives that ending. */
  start(order: MotionOrder): Motion;
  /** Stops the caller's own runs on these motors. */
  haltRuns(holdsAfter: boolean): void;
  /** Throws if the link is lost. */
  untilAtRest(): Promise<unknown>;
}

export interface HeldSensor {
  /** Takes some time, and throws SENSOR_ERROR once the sensor is gone. */
  read(): Promise<Reading>;
  /** For a sensor whose last value can be one that its unplugging has garbled. Throws if that may be so. */
  confirm?(): Promise<unknown>;
}

export interface Stopped {
  ok: boolean;
  brake: boolean;
  at_rest: boolean;
  reason?: string;
  note?: string;
}

/** One caller's robot, connected, for the time of one call. */
export interface RobotBody<Read extends MotorReading = MotorReading> {
  readonly traits: {
    /** Of its tools' names. */
    prefix: string;
    degreesPerSecondPerPower: number;
    /** How far from its target a move may end. */
    landsWithinDegrees: number;
    /** False for a robot that always brakes, and always regulates its speed. */
    hasDriveModes: boolean;
  };
  readonly isSimulated: boolean;
  readonly memory: RobotMemory;
  readonly tracker: Tracker;
  readonly leases: Pick<Leases<string>, 'assertFree'>;
  /** What counts where the memory says nothing. */
  readonly defaultProfile: RobotProfile;
  /** Bounds of the device's own, under the person's cap and run limit, with the names that set them. */
  readonly limits?: Partial<Record<'power' | 'seconds', { most: number; setBy: string }>>;
  /** Tells the tracker where these motors are. */
  sample(ports: readonly string[]): Promise<void>;
  /** Throws PORT_BUSY. */
  withMotors<T>(
    ports: readonly string[],
    isContinuous: boolean,
    work: (motors: HeldMotors<Read>) => Promise<T>,
  ): Promise<T>;
  /** Nobody else can set the port up for another type meanwhile. */
  withSensor<T>(port: number, type: string, work: (sensor: HeldSensor) => Promise<T>): Promise<T>;
  /** Gives the position afterwards. */
  zero(port: string): Promise<number>;
}

export interface RobotContext<Read extends MotorReading = MotorReading> {
  call: Call;
  services: HubServices;
  /** Ask after checking the arguments, so that a mistake shows without a robot too. */
  body(): Promise<RobotBody<Read>>;
  /** Apart from `body`, since a stop must need no file and no valid variable. It stops them whoever drives them. */
  stopMotors(ports: readonly string[], brake: boolean): Promise<Stopped>;
}
