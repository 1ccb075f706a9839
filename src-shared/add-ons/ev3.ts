import type { AddOn } from './add-on';

export interface Ev3View {
  isConnected: boolean;
}

export const ev3: AddOn = { label: 'EV3', instructions: '', describeChannel: () => undefined };
