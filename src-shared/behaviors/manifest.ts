import { viewOfType, type DeviceManifest } from '../tools/device-manifest';
import { behaviorTools, editorTools, type RunView } from './tools';

export const behaviors = {
  label: 'Behaviors',
  tools: behaviorTools,
  unlistedTools: editorTools,
  view: viewOfType<{ run?: RunView }>(),
} satisfies DeviceManifest;
