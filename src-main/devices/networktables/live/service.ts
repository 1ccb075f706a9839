import type { ToolArguments } from '#shared/catalog';
import { LONGEST_CHANNEL } from '#shared/channels';
import { fieldOf, toPlotted } from '#shared/devices/networktables/fields';
import { channelOf, seriesOf, type NetworkTablesView } from '#shared/devices/networktables/view';
import { RobotError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { Look } from '#main/hub/device';
import { describeTarget, formatAddress } from '../client/target';
import type { AnyHandler } from '../handlers';
import { Caller, type LiveContext } from './caller';
import type { NtSession } from './session';
import { streamHandlers } from './stream-handlers';
import { topicHandlers } from './topic-handlers';

const HANDLERS: Record<string, AnyHandler<LiveContext>> = { ...topicHandlers, ...streamHandlers };
/** The panel charts any topic. These few are a short cut in the chart's own list. */
const OFFERED_CHANNELS = 24;

export interface LiveCall {
  callerId: number;
  isPerson: boolean;
  tool: string;
  args: object;
  /** Where to connect first, if the caller has no link. */
  resume?: ToolArguments<'nt_connect'>;
}

export interface Snapshot extends Look<NetworkTablesView> {
  isBusy: boolean;
  /** The real robots that are connected and have been written to. */
  written: string[];
}

/** The live tools, for all callers. */
export class LiveService {
  readonly #callers = new Map<number, Caller>();
  #person: Caller | undefined;
  #releases = Promise.resolve();
  #offered = { revision: '', channels: [] as string[] };

  /** A failure that the caller can mend is a result with `error`. */
  async run(
    { callerId, isPerson, tool, args, resume }: LiveCall,
    hooks: Omit<LiveContext, 'caller'>,
  ): Promise<ToolResult> {
    const caller = this.#callers.get(callerId) ?? new Caller();
    this.#callers.set(callerId, caller);
    if (isPerson) this.#person = caller;
    const context = { caller, ...hooks };
    try {
      if (resume && !caller.session) await topicHandlers.nt_connect({ ...resume, output_dir: '' }, context);
      const result = await HANDLERS[tool]?.(args as never, context);
      return { connected: caller.isConnected, ...result, ...(caller.session?.isSimulated && { simulated: true }) };
    } catch (error) {
      if (!(error instanceof RobotError) || error.code === 'CANCELLED') throw error;
      return { connected: tool !== 'nt_connect' && caller.isConnected, error: error.message };
    }
  }

  release(callerId: number): void {
    const caller = this.#callers.get(callerId);
    this.#callers.delete(callerId);
    this.#releases = Promise.all([this.#releases, caller?.disconnect()]).then(() => {});
  }

  /** Waits for the recordings of those who have just left, too. */
  close(): Promise<void> {
    for (const callerId of this.#callers.keys()) this.release(callerId);
    return this.#releases;
  }

  /** `channels` are read from the window's link. */
  snapshot(channels: string[]): Snapshot {
    const callers = [...this.#callers.values()];
    const session = this.#person?.session;
    const [recording] = this.#person?.recordings.values() ?? [];
    const link = session && describeLink(session);
    if (this.#offered.revision !== (link?.revision ?? ''))
      this.#offered = { revision: link?.revision ?? '', channels: session ? offeredBy(session) : [] };
    const written = callers.flatMap(({ session: used, isConnected }) =>
      isConnected && used?.hasWritten && !used.isSimulated ? describeTarget(used.target) : [],
    );
    return {
      view: {
        link,
        recording: recording && {
          id: recording.id,
          rows: recording.rows,
          seconds: Math.floor(recording.receipt?.duration_seconds ?? recording.capture.seconds),
          hasEnded: !!recording.receipt,
        },
      },
      channels: this.#offered.channels,
      values: session ? valuesOf(session, channels) : {},
      simulated: session?.isSimulated ?? false,
      isBusy: callers.some(({ isBusy }) => isBusy),
      written: [...new Set(written)],
    };
  }
}

function describeLink({ target, client, robot, isSimulated }: NtSession): NonNullable<NetworkTablesView['link']> {
  const { address, isUp, problem, roundTripMs } = client.link;
  return {
    label: describeTarget(target),
    isConnected: isUp,
    simulated: isSimulated,
    address: address && formatAddress(address),
    problem: isUp ? undefined : problem,
    roundTripMs,
    robot,
    revision: `${client.id} ${client.revision}`,
  };
}

function offeredBy({ client }: NtSession): string[] {
  return [...client.topics.values()]
    .filter(({ name, type }) => name.startsWith('/SmartDashboard/') && /^(boolean|double|float|int)$/.test(type))
    .map(({ name }) => channelOf({ topic: name }))
    .filter((channel) => channel.length <= LONGEST_CHANNEL)
    .toSorted()
    .slice(0, OFFERED_CHANNELS);
}

function valuesOf(session: NtSession, channels: string[]): Record<string, number> {
  const series = channels.map((channel) => ({ channel, ...seriesOf(channel) }));
  session.chart(series.map(({ topic }) => topic));
  return Object.fromEntries(
    series.flatMap(({ channel, topic, field }) => {
      const value = toPlotted(fieldOf(session.client.read(topic), field));
      return value === undefined ? [] : [[channel, value]];
    }),
  );
}
