import { findChannel } from '#shared/channels';
import { invalidArgument, quote } from '#shared/errors';
import type { ChannelFeed } from '#main/hub/device';
import { defer } from '#main/platform/deferred';
import type { Board } from './board';
import { channelsOf, numbersOf, outputValuesOf, PREFIX, readingsOf } from './readings';

export async function openFeed(board: Board, names: string[], signal: AbortSignal): Promise<ChannelFeed> {
  const { session } = board;
  if (!session.program) await board.use(() => session.identify(signal));
  const present = channelsOf(board).map((name) => PREFIX + name);
  const channels = names.map((name) => {
    const found = findChannel(present, name);
    if (found) return found;
    const fix =
      present.length > 0
        ? `Use: ${present.join(', ')}.`
        : 'Its program gives no readings. Ask the person to install ours.';
    throw invalidArgument(`The micro:bit has no channel ${quote(name)}. ${fix}`);
  });
  const own = channels.map((name) => name.slice(PREFIX.length));
  const closed = defer();
  void board.use(() => closed.promise);
  return {
    channels,
    async read() {
      const values = new Map(Object.entries(outputValuesOf(board)));
      // Afresh, since a pin that has become an output must not be made an input again.
      for (const reading of readingsOf(board).filter((one) => one.channels.some((name) => own.includes(name)))) {
        const numbers = numbersOf(await session.send(reading.command, {}));
        reading.channels.forEach((name, index) => values.set(name, numbers[index] ?? NaN));
      }
      const known = (value: number | undefined): number | undefined => (Number.isNaN(value) ? undefined : value);
      return { values: own.map((name) => known(values.get(name))), simulated: board.isSimulated };
    },
    close: () => closed.resolve(),
  };
}
