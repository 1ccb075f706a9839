import type { AddOn } from './add-on';
import { ev3, type Ev3View } from './ev3';
import { microbit, type MicrobitView } from './microbit';
import { networktables, type NetworkTablesView } from './networktables';
import { siemensNx, type SiemensNxView } from './siemens-nx';

/** What each one's panel shows. */
export interface AddOnViews {
  ev3: Ev3View;
  microbit: MicrobitView;
  networktables: NetworkTablesView;
  'siemens-nx': SiemensNxView;
}
export type AddOnName = keyof AddOnViews;

export const ADD_ONS: Record<AddOnName, AddOn> = { ev3, microbit, networktables, 'siemens-nx': siemensNx };
export const ADD_ON_NAMES = Object.keys(ADD_ONS) as AddOnName[];

export function addOnOfChannel(channel: string): AddOnName | undefined {
  return ADD_ON_NAMES.find((name) => channel.startsWith(`${name}:`));
}
