import { viewOfType, type DeviceManifest } from '../tools/device-manifest';
import { logTools, recordingTools } from './tools';

export interface LogsView {
  /** The person's, while it runs. */
  recording?: { id: string; startedAt: number };
}

export const logs = {
  label: 'Logs',
  tools: logTools,
  unlistedTools: recordingTools,
  view: viewOfType<LogsView>(),
} satisfies DeviceManifest;
