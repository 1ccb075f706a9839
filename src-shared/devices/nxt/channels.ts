// The NXT's channels, such as `motor:A`.
import { QUANTITIES, type Channel, type Quantity } from '../../channels';
import { describeRobotChannel } from '../../robot/channels';
import { COLOR_NAMES } from '../../robot/world';
import { MOTOR_PORTS, parseSensorAssignment, type MotorPort, type SensorAssignment, type SensorType } from './ports';

export const MOTOR_MEASURES = ['motor', 'speed', 'power'] as const;
export type MotorMeasure = (typeof MOTOR_MEASURES)[number];
export const BRICK_MEASURES = ['battery_mv', 'round_trip_ms'] as const;

export type ChannelSource =
  | { kind: MotorMeasure; port: MotorPort }
  | ({ kind: 'sensor' } & SensorAssignment)
  | { kind: (typeof BRICK_MEASURES)[number] };

const QUANTITY_OF: Record<MotorMeasure | SensorType | (typeof BRICK_MEASURES)[number], Quantity> = {
  motor: QUANTITIES.position,
  speed: QUANTITIES.speed,
  power: QUANTITIES.power,
  touch: QUANTITIES.touch,
  light: { name: 'Light', unit: 'raw', leastSpan: 50 },
  ambient_light: { name: 'Ambient light', unit: 'raw', leastSpan: 50 },
  sound: { name: 'Sound', unit: 'raw', leastSpan: 50 },
  ultrasonic: QUANTITIES.distance,
  color: {
    name: 'Colour',
    unit: '',
    leastSpan: 5,
    states: Object.fromEntries(COLOR_NAMES.map((name, index) => [index + 1, name[0] + name.slice(1).toLowerCase()])),
  },
  temperature: QUANTITIES.temperature,
  battery_mv: QUANTITIES.battery,
  round_trip_ms: { name: 'Round trip', unit: 'ms', leastSpan: 5 },
};

/** Whatever its spaces and letter case. */
export function parseChannel(text: string): ChannelSource | undefined {
  const [first, ...rest] = text.replaceAll(/\s/g, '').toLowerCase().split(':');
  const sensor = first === 'sensor' ? parseSensorAssignment(rest.join(':')) : undefined;
  if (sensor) return { kind: 'sensor', ...sensor };
  const ofBrick = BRICK_MEASURES.find((name) => name === first && rest.length === 0);
  if (ofBrick) return { kind: ofBrick };
  const kind = MOTOR_MEASURES.find((name) => name === first);
  const port = MOTOR_PORTS.find((name) => name.toLowerCase() === rest.join(':'));
  return kind && port && { kind, port };
}

export function formatChannel(source: ChannelSource): string {
  if (source.kind === 'sensor') return `sensor:${source.port}:${source.type}`;
  return 'port' in source ? `${source.kind}:${source.port}` : source.kind;
}

export function describeChannel(name: string): Omit<Channel, 'name'> | undefined {
  const source = parseChannel(name);
  if (!source) return describeRobotChannel(name);
  const quantity = QUANTITY_OF[source.kind === 'sensor' ? source.type : source.kind];
  return { label: 'port' in source ? `${quantity.name} ${source.port}` : quantity.name, quantity };
}
