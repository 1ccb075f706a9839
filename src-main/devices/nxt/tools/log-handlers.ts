import { invalidArgument, quote } from '#shared/errors';
import { MOTOR_PORTS, parseSensorAssignment, SENSOR_TYPES, type SensorAssignment } from '#shared/nxt/ports';
import type { logTools } from '#shared/tools/nxt/log-tools';
import { defer } from '#main/platform/deferred';
import type { Brick } from '../brick/brick';
import { Priority } from '../link/request-queue';
import { getBatteryLevel } from '../protocol/general';
import { MEASURES, toNumber } from '../sensors/measures';
import type { Handlers } from './context';
import { leaseSensor, readAndRemember } from './sensor-call';

const priority = Priority.background;

interface Channel {
  name: string;
  sensor?: SensorAssignment;
  read(brick: Brick): Promise<number>;
}

function parseChannel(text: string): Channel {
  const name = text.replaceAll(/\s/g, '').toLowerCase();
  if (name === 'battery_mv') return { name, read: ({ link }) => link.request(getBatteryLevel(), { priority }) };
  const port = MOTOR_PORTS.find((candidate) => name === `motor:${candidate.toLowerCase()}`);
  if (port) {
    return {
      name: `motor:${port}`,
      read: async ({ motors }) => (await motors.loop.read(motors.channels[port], priority)).rotationCount,
    };
  }
  const sensor = name.startsWith('sensor:') ? parseSensorAssignment(name.slice('sensor:'.length)) : undefined;
  if (sensor) {
    return {
      name,
      sensor,
      read: async (brick) => toNumber((await brick.sensor(sensor.port).read(MEASURES[sensor.type], priority)).value),
    };
  }
  throw invalidArgument(
    `There is no channel ${quote(text)}. Use battery_mv, motor:A to motor:C, or sensor:<1-4>:<type> with ${SENSOR_TYPES.join(', ')}.`,
  );
}

export const logHandlers: Handlers<keyof typeof logTools> = {
  async log_start({ channels: names, interval_ms, duration_seconds }, context) {
    const channels = names.map(parseChannel);
    const sensors = channels.flatMap(({ sensor }) => sensor ?? []);
    const clash = sensors.find(({ port, type }) => sensors.some((other) => other.port === port && other.type !== type));
    if (clash) throw invalidArgument(`channels gives sensor port ${clash.port} two types. Keep one.`);

    const brick = await context.brick();
    const sampling = defer();
    void brick.use(() => sampling.promise);
    try {
      for (const { port, type } of sensors) void sampling.promise.then(leaseSensor(context, brick, port, type));
      // Setting a sensor up takes up to 300 ms, which belongs before the log's time starts. So does a missing sensor.
      await Promise.all(sensors.map(({ port, type }) => readAndRemember(brick, port, MEASURES[type])));
      const plan = {
        channels: channels.map(({ name }) => name),
        intervalMs: interval_ms,
        durationMs: duration_seconds * 1000,
        simulated: brick.isSimulated,
        sample: () => Promise.all(channels.map((channel) => channel.read(brick))),
        done: () => sampling.resolve(),
      };
      return { ok: true, job_id: context.logs.start(plan), channels: plan.channels, state: 'running' };
    } catch (error) {
      sampling.resolve();
      throw error;
    }
  },

  log_status: ({ job_id }, { logs }) => logs.status(job_id),
  log_stop: ({ job_id }, { logs }) => logs.stop(job_id),
  log_export: async ({ job_id, format }, { logs }) => ({ job_id, format, ...(await logs.export(job_id)) }),
};
