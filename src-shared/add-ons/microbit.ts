import type { AddOn } from './add-on';

export interface MicrobitView {
  isConnected: boolean;
}

export const microbit: AddOn = { label: 'micro:bit', instructions: '', describeChannel: () => undefined };
