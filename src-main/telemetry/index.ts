import type { Handlers, ToolNameOf } from '#shared/catalog';
import type { LogsView } from '#shared/telemetry/manifest';
import { RECORDING } from '#shared/telemetry/tools';
import type { ToolResult } from '#shared/tools/definition';
import { handle, type Call, type Device, type HubServices, type Look } from '#main/hub/device';
import { openFeeds } from './feeds';
import { Logs, type LogPlan } from './logs';

interface Context {
  call: Call;
  services: HubServices;
  logs: Logs;
}

async function startLog(
  { call, services, logs }: Context,
  names: string[],
  timing: Pick<LogPlan, 'intervalMs' | 'durationMs' | 'isRecording'>,
): Promise<{ job_id: string; channels: string[]; simulated?: boolean }> {
  const feeds = await openFeeds(services, call, names);
  const read = (): Promise<{ values: (number | undefined)[]; simulated: boolean }[]> =>
    Promise.all(feeds.map((feed) => feed.read()));
  const done = (): void => feeds.forEach((feed) => feed.close());
  try {
    const channels = feeds.flatMap((feed) => feed.channels);
    const simulated = (await read()).some((reading) => reading.simulated);
    const sample = async (): Promise<(number | undefined)[]> => (await read()).flatMap(({ values }) => values);
    const job_id = logs.start({
      ...timing,
      channels,
      simulated,
      sample,
      done,
      failed: (error) => call.reportLater('failed', error),
    });
    for (const { left } of feeds) void left?.then(() => logs.stop(job_id)).catch(() => {});
    return { job_id, channels, ...(simulated && { simulated }) };
  } catch (error) {
    done();
    throw error;
  }
}

const HANDLERS: Handlers<ToolNameOf<'logs'>, Context> = {
  async log_start({ channels, interval_ms, duration_seconds }, context) {
    const started = await startLog(context, channels, { intervalMs: interval_ms, durationMs: duration_seconds * 1000 });
    return { ok: true, ...started, state: 'running' };
  },

  async record({ channels }, context) {
    const timing = {
      intervalMs: RECORDING.intervalMs,
      durationMs: RECORDING.longestMinutes * 60_000,
      isRecording: true,
    };
    return { job_id: (await startLog(context, channels, timing)).job_id };
  },

  list_logs: (_, { logs }) => logs.list(),
  log_status: ({ job_id }, { logs }) => logs.status(job_id),
  log_stop: ({ job_id }, { logs }) => logs.stop(job_id),
  log_export: async ({ job_id, format }, { logs }) => ({ job_id, format, ...(await logs.export(job_id)) }),
};

/** The recorder, for the channels of every device. */
export class Telemetry implements Device<LogsView> {
  readonly #logs: Logs;

  constructor(private readonly services: HubServices) {
    this.#logs = new Logs(services.clock, services.store);
  }

  get isBusy(): boolean {
    return this.#logs.runningCount > 0;
  }

  run(call: Call, args: object): Promise<ToolResult> {
    return handle(HANDLERS, args, { call, services: this.services, logs: this.#logs });
  }

  look(): Look<LogsView> {
    return { view: { recording: this.#logs.recording } };
  }

  close(): Promise<void> {
    return this.#logs.close();
  }
}
