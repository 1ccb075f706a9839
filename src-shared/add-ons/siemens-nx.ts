import type { AddOn } from './add-on';

export interface SiemensNxView {
  isConnected: boolean;
}

export const siemensNx: AddOn = { label: 'Siemens NX', instructions: '', describeChannel: () => undefined };
