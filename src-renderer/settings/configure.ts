import type { ToolInput } from '#shared/catalog';
import { FRAME_MS } from '#shared/live-state';
import type { SettingChanges, Settings } from '#shared/settings';
import { callTool, request } from '../live/requests';
import { useLive } from '../live/store';
import { toolOf, type RobotKind } from '../robot/kind';

/** A control that dropped its own value any sooner would flash the old one. */
const untilShown = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 3 * FRAME_MS));

export function configure(changes: SettingChanges): Promise<void> {
  return request('configure', changes).then(untilShown);
}

let lastHttpChange = Promise.resolve();

/** One after the other, since each sends every field: a click must not undo the port that was typed just before it. */
export function configureHttp(changes: Partial<Settings['http']>): Promise<void> {
  return (lastHttpChange = lastHttpChange.then(() => {
    const http = useLive.getState().state?.settings?.http;
    return http && configure({ http: { ...http, ...changes } });
  }));
}

export function changeProfile(kind: RobotKind, changes: ToolInput<'ev3_set_robot_profile'>): Promise<void> {
  return callTool(toolOf(kind, 'set_robot_profile'), changes).then(untilShown);
}
