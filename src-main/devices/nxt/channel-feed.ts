import { formatChannel, parseChannel, type ChannelSource } from '#shared/devices/nxt/channels';
import { SENSOR_TYPES } from '#shared/devices/nxt/ports';
import { invalidArgument, quote } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import { toNumber } from '#shared/robot/fields';
import type { Call, ChannelFeed, Client } from '#main/hub/device';
import { defer } from '#main/platform/deferred';
import type { Bindings } from './bindings';
import type { Brick } from './brick/brick';
import { measureMotor } from './brick/motor-measures';
import { leaseSensor, readAndRemember } from './brick/sensor-use';
import { Priority } from './link/request-queue';
import { getBatteryLevel } from './protocol/general';
import { MEASURES } from './sensors/measures';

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

export async function openFeed(bindings: Bindings, call: Call, names: string[]): Promise<ChannelFeed> {
  const sources = names.map(sourceOf);
  const sensors = sources.filter((source) => source.kind === 'sensor');
  const clash = sensors.find(({ port, type }) => sensors.some((other) => other.port === port && other.type !== type));
  if (clash) throw invalidArgument(`channels gives sensor port ${clash.port} two types. Keep one.`);

  const brick = await bindings.brickOf(call.client);
  const [sampling, left] = [defer(), defer<string>()];
  void brick.use(() => sampling.promise);
  try {
    for (const { port, type } of sensors) void sampling.promise.then(leaseSensor(call, brick, port, type));
    // Setting a sensor up takes up to 300 ms, which belongs before the log's time starts. So does a missing sensor.
    await Promise.all(sensors.map(({ port, type }) => readAndRemember(brick, port, MEASURES[type])));
  } catch (error) {
    sampling.resolve();
    throw error;
  }
  // The person's recording is of what the window shows.
  const onLeave = (client: Client, note: string): void => {
    if (client === call.client && client.role === 'person') left.resolve(note);
  };
  brick.leaveListeners.add(onLeave);
  void sampling.promise.then(() => brick.leaveListeners.delete(onLeave));
  return {
    channels: sources.map(formatChannel),
    read: async () => ({ values: await sample(brick, sources), simulated: brick.isSimulated }),
    left: left.promise,
    close: () => sampling.resolve(),
  };
}
