import { findChannel } from '#shared/channels';
import { formatChannel, parseChannel, type ChannelSource } from '#shared/devices/nxt/channels';
import { SENSOR_TYPES, MOTOR_PORTS } from '#shared/devices/nxt/ports';
import { invalidArgument, quote, type RobotError } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import { ROBOT_CHANNELS, robotChannelsOf } from '#shared/robot/channels';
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

type Source = ChannelSource | { kind: 'robot'; name: string };

const isOfRobot = (name: string): boolean => /^\s*(pose|joint)\s*:/i.test(name);

function noChannel(name: string): RobotError {
  return invalidArgument(
    `There is no channel ${quote(name)}. Use battery_mv, round_trip_ms, motor:A to motor:C, speed and power likewise, sensor:<1-4>:<type> with ${SENSOR_TYPES.join(', ')}, ${ROBOT_CHANNELS}. Another device's begin with its name, as ev3:position:B does.`,
  );
}

function sourceOf(name: string): Source {
  const source = isOfRobot(name) ? ({ kind: 'robot', name } as const) : parseChannel(name);
  if (!source) throw noChannel(name);
  return source;
}

/** Only the brick's profile knows its joints. */
function spell(brick: Brick, source: Source): Source {
  if (source.kind !== 'robot') return source;
  const name = findChannel(robotChannelsOf(brick.view).keys(), source.name);
  if (!name) throw noChannel(source.name);
  return { ...source, name };
}

function sample(brick: Brick, sources: Source[]): Promise<(number | undefined)[]> {
  const { link, motors } = brick;
  const ofRobot = (name: string): { value?: number; ports: string[] } | undefined =>
    robotChannelsOf(brick.view).get(name);
  const needed = sources.flatMap<string | number>(
    (source) => (source.kind === 'robot' ? ofRobot(source.name)?.ports : 'port' in source && source.port) || [],
  );
  const ports = MOTOR_PORTS.filter((port) => needed.includes(port));
  const sampled = motors.loop.sample(
    ports.map((port) => motors.channels[port]),
    priority,
  );
  return Promise.all(
    sources.map(async (source) => {
      if (source.kind === 'robot') return sampled.then(() => ofRobot(source.name)?.value);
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
  const asked = names.map(sourceOf);
  const sensors = asked.filter((source) => source.kind === 'sensor');
  const clash = sensors.find(({ port, type }) => sensors.some((other) => other.port === port && other.type !== type));
  if (clash) throw invalidArgument(`channels gives sensor port ${clash.port} two types. Keep one.`);

  const brick = await bindings.brickOf(call.client);
  const sources = asked.map((source) => spell(brick, source));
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
    channels: sources.map((source) => (source.kind === 'robot' ? source.name : formatChannel(source))),
    read: async () => ({ values: await sample(brick, sources), simulated: brick.isSimulated }),
    left: left.promise,
    close: () => sampling.resolve(),
  };
}
