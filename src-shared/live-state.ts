// What the window shows.
import type { ErrorData } from './errors';
import type { Pose, World } from './nxt/world';
import type { Limits } from './settings';
import type { RunReport } from './tools/behavior-tools';
import type { BrickInfo, MotorRow, SensorRow } from './tools/nxt/fields';

export interface Snapshot {
  brick: BrickInfo;
  motors: MotorRow[];
  sensors: SensorRow[];
}

export interface NxtView {
  connection: string;
  simulated: boolean;
  /** Whether the simulator stands in because no brick was chosen or found. */
  standingIn: boolean;
  status:
    | { kind: 'connecting' }
    | { kind: 'failed'; error: ErrorData }
    | { kind: 'live'; snapshot: Snapshot; speeds: number[]; roundTripMs: number; program: string | null };
  scene?: { world: World; pose: Pose; touching: boolean; distanceAhead: number };
  /** Other bricks that are worth a look: one that a host uses, or a real one while the simulator stands in. */
  others: { connection: string; name: string }[];
}

export interface ActivityEntry {
  id: number;
  startedAt: number;
  caller: string;
  action: string;
  /** The arguments as JSON, cut short. */
  detail: string;
  /** `running`, `ok`, the reason of a motion that ended early, or an error code. */
  outcome: string;
  durationMs?: number;
}

export type RunView = Omit<RunReport, 'events'> & { owner: string };

export interface LiveState {
  /** The behavior that runs, or that ran last. */
  run?: RunView;
  latched: boolean;
  /** Absent while the settings file cannot be read. */
  limits?: Limits;
  hosts: string[];
  activity: ActivityEntry[];
  nxt: NxtView;
}
