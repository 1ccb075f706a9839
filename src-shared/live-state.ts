// What the window shows.
import * as z from 'zod';
import type { ActivityEntry } from './activity';
import type { AddOnName, AddOnViews } from './add-ons';
import { LONGEST_CHANNEL } from './channels';
import type { ErrorData } from './errors';
import type { MotorPort } from './nxt/ports';
import type { Protection } from './nxt/protection';
import type { Pose, World } from './nxt/world';
import type { Settings } from './settings';
import type { RunReport } from './tools/behavior-tools';
import type { BrickInfo, MotorRow, SensorRow } from './tools/nxt/fields';
import type { RobotProfile } from './tools/nxt/robot-tools';

/** Under three ticks of a Windows timer, so that it makes 20 Hz there too. */
export const FRAME_MS = 45;

/** What the window needs just now. The brick is asked for nothing else. */
export const interestSchema = z.object({
  /** With the app in the tray, nothing at all. */
  isHidden: z.boolean().optional(),
  /** Every motor and sensor, and the screen. */
  dashboard: z.boolean(),
  /** The add-on whose panel is open. */
  panel: z.string().max(40).optional(),
  channels: z.array(z.string().max(LONGEST_CHANNEL)).max(64),
});
export type Interest = z.output<typeof interestSchema>;

export interface MotorView {
  port: MotorPort;
  position: number;
  speed: number;
  power: number;
  activity: MotorRow['activity'];
  owner?: string;
  lastStop?: string;
}

export interface SensorView {
  port: number;
  type: string | null;
  /** Absent until the port has been read as that type. */
  row?: SensorRow;
  isFresh: boolean;
  zero?: number;
}

export interface BrickView {
  info: BrickInfo;
  motors: MotorView[];
  sensors: SensorView[];
  /** The screen's memory, as base64. */
  screen?: string;
  link: { roundTripMs: number; health: 'good' | 'slow' | 'unsteady' };
  program: string | null;
  profile: RobotProfile;
  protection: Protection;
  /** The names of what can be charted. */
  channels: string[];
}

export interface Scene {
  world: World;
  pose: Pose;
  touching: boolean;
  /** From the ultrasonic sensor. */
  rays: { degrees: number; lengthCm: number }[];
  /** Rises whenever the robot is put somewhere, where a trail must not lead. */
  placements: number;
  isRearranged: boolean;
}

export type NxtStatus =
  | { kind: 'connecting' }
  /** The person chose Disconnect. */
  | { kind: 'disconnected' }
  | { kind: 'failed'; error: ErrorData }
  | { kind: 'live'; brick: BrickView };

export interface NxtView {
  connection: string;
  simulated: boolean;
  /** Whether the simulator stands in because no brick was chosen or found. */
  standingIn: boolean;
  status: NxtStatus;
  scene?: Scene;
  /** Other bricks that are worth a look: one that a host uses, or a real one while the simulator stands in. */
  others: { connection: string; name: string; driver?: string }[];
  /** A host stays with the brick of its first call, whatever the window shows. */
  hostsElsewhere: { host: string; connection: string }[];
  /** The person's recording, while it runs. */
  recording?: { id: string; startedAt: number };
}

export type RunView = Omit<RunReport, 'events'> & { owner: string };

export interface LiveState {
  /** What the ids of this hub's activity begin with. */
  hubId: string;
  /** The behavior that runs, or that ran last. */
  run?: RunView;
  latched: boolean;
  /** What the last STOP could not confirm. */
  stopProblems: string[];
  /** Absent while the settings file cannot be read. */
  settings?: Settings;
  hosts: string[];
  nxt: NxtView;
  /** Of those that have been loaded, by a call. */
  addOns: Partial<AddOnViews>;
  addOnChannels: string[];
  simulatedAddOns: AddOnName[];
}

/** The channels that have a fresh value, at a time on the wall clock. */
export interface Sample {
  at: number;
  values: Record<string, number>;
}

export interface LiveFrame {
  state: LiveState;
  sample: Sample;
  /** The entries that have begun or ended since the last frame. */
  activity: ActivityEntry[];
}
