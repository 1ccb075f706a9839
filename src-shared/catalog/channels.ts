import type { Channel } from '../channels';
import { ADD_ON_NAMES, MAIN_DEVICE, MANIFESTS, type DeviceName } from './index';

export function deviceOfChannel(channel: string): DeviceName {
  return ADD_ON_NAMES.find((name) => channel.startsWith(`${name}:`)) ?? MAIN_DEVICE;
}

/** A name from a later release is shown as it is. */
export function describeChannel(name: string): Channel {
  const device = deviceOfChannel(name);
  const described = MANIFESTS[device].describeChannel?.(device === MAIN_DEVICE ? name : name.slice(device.length + 1));
  return { name, ...(described ?? { label: name, quantity: { name, unit: '', leastSpan: 1 } }) };
}
