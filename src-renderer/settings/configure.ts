import { FRAME_MS } from '#shared/live-state';
import type { SettingChanges } from '#shared/settings';
import type { ToolInput } from '#shared/tools/catalog';
import { callTool, request } from '../live/requests';

/** A control that dropped its own value any sooner would flash the old one. */
const untilShown = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 3 * FRAME_MS));

export function configure(changes: SettingChanges): Promise<void> {
  return request('configure', changes).then(untilShown);
}

export function changeProfile(changes: ToolInput<'set_robot_profile'>): Promise<void> {
  return callTool('set_robot_profile', changes).then(untilShown);
}
