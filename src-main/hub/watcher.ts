import type { ActivityEntry } from '#shared/activity';
import { DEVICE_NAMES, type DeviceName } from '#shared/catalog';
import { deviceOfChannel } from '#shared/catalog/channels';
import { FRAME_MS, type Interest, type LiveState, type Sample } from '#shared/live-state';
import { ticks, type Clock } from '#main/platform/clock';
import type { Activity } from './activity';
import type { Client, Device, Watch } from './device';

/** For a window that has stopped reading. The log on disk has the rest. */
const MOST_ENTRIES_HELD = 5000;

/** Sends frames until the watch ends. `look` gives nothing until there is something to show. */
export async function sendFrames(
  watch: Watch,
  clock: Clock,
  activity: Activity,
  look: () => { state: LiveState; values: Sample['values'] } | undefined,
): Promise<void> {
  const unsent = new Map<string, ActivityEntry>();
  const collect = (entry: ActivityEntry): void => {
    if (unsent.size < MOST_ENTRIES_HELD || unsent.has(entry.id)) unsent.set(entry.id, entry);
  };
  activity.listeners.add(collect);
  try {
    for await (const _ of ticks(clock, FRAME_MS, Infinity, watch.signal)) {
      const seen = look();
      if (!seen) continue;
      const sample = { at: Date.now(), values: seen.values };
      if (watch.send({ state: seen.state, sample, activity: [...unsent.values()] })) unsent.clear();
    }
  } catch (error) {
    if (!watch.signal.aborted) throw error;
  } finally {
    activity.listeners.delete(collect);
  }
}

/** All the loaded devices in one look. */
export function lookAtDevices(
  devices: ReadonlyMap<DeviceName, Device>,
  { isHidden, panel, channels }: Interest,
  hosts: Client[],
): { state: Pick<LiveState, DeviceName | 'channels' | 'simulated'>; values: Sample['values'] } | undefined {
  const state = { channels: [] as string[], simulated: [] as DeviceName[] };
  const values = {};
  for (const name of DEVICE_NAMES.filter((one) => devices.has(one))) {
    const own = isHidden ? [] : channels.filter((channel) => deviceOfChannel(channel) === name);
    const look = devices.get(name)?.look({ isShown: !isHidden && panel === name, channels: own, hosts });
    if (!look) return undefined;
    Object.assign(state, { [name]: look.view });
    Object.assign(values, look.values);
    state.channels.push(...(look.channels ?? []));
    if (look.simulated) state.simulated.push(name);
  }
  return { state: state as LiveState, values };
}
