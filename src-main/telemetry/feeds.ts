import { deviceOfChannel } from '#shared/catalog/channels';
import type { Call, ChannelFeed, Device, HubServices } from '#main/hub/device';

/** What the window sees of a device. */
function feedOfWindow(device: Device, channels: string[]): ChannelFeed {
  return {
    channels,
    async read() {
      const { values = {}, simulated = false } = device.look({ isShown: false, channels, hosts: [] }) ?? {};
      return { values: channels.map((name) => values[name]), simulated };
    },
    close() {},
  };
}

/** One for each device that has any of the channels. If one fails, none stays open. */
export async function openFeeds(services: HubServices, call: Call, channels: string[]): Promise<ChannelFeed[]> {
  const openings = await Promise.allSettled(
    [...new Set(channels.map(deviceOfChannel))].map(async (name) => {
      const own = channels.filter((channel) => deviceOfChannel(channel) === name);
      const device = await services.device(name);
      return device.openChannels?.(call, own) ?? feedOfWindow(device, own);
    }),
  );
  const feeds = openings.flatMap((opening) => (opening.status === 'fulfilled' ? opening.value : []));
  const failure = openings.find((opening) => opening.status === 'rejected');
  if (!failure) return feeds;
  for (const feed of feeds) feed.close();
  throw failure.reason;
}
