import { addOnOfChannel } from '#shared/add-ons';
import { formatChannel, parseChannel, type ChannelSource } from '#shared/channels';
import { invalidArgument, quote } from '#shared/errors';
import { SENSOR_TYPES } from '#shared/nxt/ports';
import { roundTo } from '#shared/numbers';
import type { logTools } from '#shared/tools/nxt/log-tools';
import { RECORDING } from '#shared/tools/nxt/window-tools';
import { defer } from '#main/platform/deferred';
import type { LogPlan } from '#main/telemetry/logs';
import type { Brick } from '../brick/brick';
import { measureMotor } from '../brick/motor-measures';
import { Priority } from '../link/request-queue';
import { getBatteryLevel } from '../protocol/general';
import { MEASURES, toNumber } from '../sensors/measures';
import type { Context, Handlers } from './context';
import { leaseSensor, readAndRemember } from './sensor-call';

const priority = Priority.background;

function sourceOf(name: string): ChannelSource {
  const source = parseChannel(name);
  if (source) return source;
  throw invalidArgument(
    `There is no channel ${quote(name)}. Use battery_mv, round_trip_ms, motor:A to motor:C, speed and power likewise, or sensor:<1-4>:<type> with ${SENSOR_TYPES.join(', ')}.`,
  );
}

function sample(brick: Brick, sources: ChannelSource[]): Promise<(number | undefined)[]> {
  const { link, motors } = brick;
  const ports = sources.flatMap((source) => (source.kind !== 'sensor' && 'port' in source ? source.port : []));
  const sampled = motors.loop.sample(
    ports.map((port) => motors.channels[port]),
    priority,
  );
  return Promise.all(
    sources.map(async (source) => {
      if (source.kind === 'sensor')
        return toNumber((await brick.sensor(source.port).read(MEASURES[source.type], priority)).value);
      if ('port' in source) return sampled.then(() => measureMotor(motors.channels[source.port], source.kind));
      // Asked for the round trip too, so that a lost link ends the log.
      const millivolts = await link.request(getBatteryLevel(), { priority });
      return source.kind === 'battery_mv' ? millivolts : roundTo(link.roundTripMs, 1);
    }),
  );
}

async function startLog(
  context: Context,
  names: string[],
  timing: Pick<LogPlan, 'intervalMs' | 'durationMs' | 'isRecording'>,
): Promise<{ job_id: string; channels: string[] }> {
  const others = timing.isRecording ? names.filter(addOnOfChannel) : [];
  const sampleOthers = (): (number | undefined)[] => {
    const { values } = context.services.sampleAddOns(others);
    return others.map((name) => values[name]);
  };
  const { simulated } = context.services.sampleAddOns(others);
  const sources = names.filter((name) => !others.includes(name)).map(sourceOf);
  if (sources.length === 0) {
    const plan = { ...timing, channels: others, simulated, sample: async () => sampleOthers(), done: () => {} };
    return { job_id: context.logs.start(plan), channels: others };
  }
  const sensors = sources.filter((source) => source.kind === 'sensor');
  const clash = sensors.find(({ port, type }) => sensors.some((other) => other.port === port && other.type !== type));
  if (clash) throw invalidArgument(`channels gives sensor port ${clash.port} two types. Keep one.`);

  const brick = await context.brick();
  const sampling = defer();
  void brick.use(() => sampling.promise);
  try {
    for (const { port, type } of sensors) void sampling.promise.then(leaseSensor(context, brick, port, type));
    // Setting a sensor up takes up to 300 ms, which belongs before the log's time starts. So does a missing sensor.
    await Promise.all(sensors.map(({ port, type }) => readAndRemember(brick, port, MEASURES[type])));
    const channels = [...sources.map(formatChannel), ...others];
    const job_id = context.logs.start({
      ...timing,
      channels,
      simulated: simulated || brick.isSimulated,
      sample: async () => [...(await sample(brick, sources)), ...sampleOthers()],
      done: () => sampling.resolve(),
      failed: (error) => context.call.reportLater('failed', error),
    });
    return { job_id, channels };
  } catch (error) {
    sampling.resolve();
    throw error;
  }
}

export const logHandlers: Handlers<keyof typeof logTools | 'record' | 'list_logs'> = {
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
