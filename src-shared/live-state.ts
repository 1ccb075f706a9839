// What the window shows.
import * as z from 'zod';
import type { ActivityEntry } from './activity';
import type { AddOnName, CoreName, DeviceName, ManifestOf } from './catalog';
import { LONGEST_CHANNEL } from './channels';
import type { Settings } from './settings';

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

type Views<Names extends DeviceName> = { [Name in Names]: NonNullable<ManifestOf<Name>['view']> };

/** An add-on has its view here once a call has loaded it. */
export interface LiveState extends Views<CoreName>, Partial<Views<AddOnName>> {
  /** What the ids of this hub's activity begin with. */
  hubId: string;
  latched: boolean;
  /** What the last STOP could not confirm. */
  stopProblems: string[];
  /** Absent while the settings file cannot be read. */
  settings?: Settings;
  hosts: string[];
  /** The names of what can be charted. */
  channels: string[];
  /** The devices whose values are simulated just now. */
  simulated: DeviceName[];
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
