import { addOnOfChannel, type AddOnName, type AddOnViews } from '#shared/add-ons';
import type { AddOnDevice, AddOnLook } from './device';

type CombinedLook = AddOnLook<Partial<AddOnViews>> & { simulatedAddOns: AddOnName[] };

/** All the loaded add-ons in one look. */
export function lookAtAddOns(
  loaded: ReadonlyMap<AddOnName, AddOnDevice>,
  { panel, channels }: { panel?: string; channels: string[] },
): CombinedLook {
  const all: CombinedLook = { view: {}, channels: [], values: {}, simulated: false, simulatedAddOns: [] };
  for (const [name, device] of loaded) {
    const wanted = channels.filter((channel) => addOnOfChannel(channel) === name);
    const look = device.look({ isShown: panel === name, channels: wanted });
    Object.assign(all.view, { [name]: look.view });
    Object.assign(all.values, look.values);
    all.channels.push(...look.channels);
    all.simulated ||= look.simulated && wanted.length > 0;
    if (look.simulated) all.simulatedAddOns.push(name);
  }
  return all;
}
