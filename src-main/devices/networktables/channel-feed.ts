import { fieldOf, toPlotted } from '#shared/devices/networktables/fields';
import { channelOf, seriesOf } from '#shared/devices/networktables/view';
import { invalidArgument, quote, RobotError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { ChannelFeed } from '#main/hub/device';

interface Topics {
  values?: Record<string, unknown>;
  connected?: boolean;
  simulated?: boolean;
  error?: string;
}

/** `get` is the caller's own `nt_get_multiple`. */
export async function openFeed(names: string[], get: (topics: string[]) => Promise<ToolResult>): Promise<ChannelFeed> {
  const series = names.map((name) => seriesOf(name.trim()));
  const read: ChannelFeed['read'] = async () => {
    const { values = {}, connected, simulated = false, error }: Topics = await get(series.map(({ topic }) => topic));
    if (error || !connected)
      throw new RobotError('DISCONNECTED', 'There is no link to a NetworkTables server. Call nt_connect.');
    return { values: series.map(({ topic, field }) => toPlotted(fieldOf(values[topic], field))), simulated };
  };
  const missing = (await read()).values.indexOf(undefined);
  if (missing >= 0) {
    throw invalidArgument(
      `${quote(names[missing])} gives no number. Write networktables:<topic>, or networktables:<topic>#<field> for a number inside its value.`,
    );
  }
  return { channels: series.map(channelOf), read, close() {} };
}
