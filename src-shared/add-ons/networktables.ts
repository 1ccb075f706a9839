import type { AddOn } from './add-on';

export interface NetworkTablesView {
  isConnected: boolean;
}

export const networktables: AddOn = { label: 'NetworkTables', instructions: '', describeChannel: () => undefined };
