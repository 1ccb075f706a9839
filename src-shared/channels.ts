// The numbers that can be charted and logged, by names such as `motor:A`.
import { ADD_ONS, addOnOfChannel } from './add-ons';
import { COLOR_NAMES, MOTOR_PORTS, parseSensorAssignment } from './nxt/ports';
import type { MotorPort, SensorAssignment, SensorType } from './nxt/ports';

export const LONGEST_CHANNEL = 300;
export const MOTOR_MEASURES = ['motor', 'speed', 'power'] as const;
export type MotorMeasure = (typeof MOTOR_MEASURES)[number];
export const BRICK_MEASURES = ['battery_mv', 'round_trip_ms'] as const;

export type ChannelSource =
  | { kind: MotorMeasure; port: MotorPort }
  | ({ kind: 'sensor' } & SensorAssignment)
  | { kind: (typeof BRICK_MEASURES)[number] };

/** What is measured. Channels of one quantity share an axis. */
export interface Quantity {
  name: string;
  unit: string;
  /** The least span that its axis shows, so that noise does not look like a signal. */
  leastSpan: number;
  /** For a quantity that is one of a few states. */
  states?: Record<number, string>;
}

export const QUANTITIES: Record<MotorMeasure | SensorType | (typeof BRICK_MEASURES)[number], Quantity> = {
  motor: { name: 'Position', unit: '°', leastSpan: 20 },
  speed: { name: 'Speed', unit: '°/s', leastSpan: 100 },
  power: { name: 'Power', unit: '%', leastSpan: 20 },
  touch: { name: 'Touch', unit: '', leastSpan: 1, states: { 0: 'Released', 1: 'Pressed' } },
  light: { name: 'Light', unit: 'raw', leastSpan: 50 },
  sound: { name: 'Sound', unit: 'raw', leastSpan: 50 },
  ultrasonic: { name: 'Distance', unit: 'cm', leastSpan: 10 },
  color: {
    name: 'Colour',
    unit: '',
    leastSpan: 5,
    states: Object.fromEntries(COLOR_NAMES.map((name, index) => [index + 1, name[0] + name.slice(1).toLowerCase()])),
  },
  temperature: { name: 'Temperature', unit: '°C', leastSpan: 2 },
  battery_mv: { name: 'Battery', unit: 'mV', leastSpan: 500 },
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

export interface Channel {
  name: string;
  label: string;
  quantity: Quantity;
}

/** A name from a later release is shown as it is. */
export function describeChannel(name: string): Channel {
  const addOn = addOnOfChannel(name);
  const described = addOn && ADD_ONS[addOn].describeChannel(name.slice(addOn.length + 1));
  if (described) return { name, ...described };
  const source = parseChannel(name);
  if (!source) return { name, label: name, quantity: { name, unit: '', leastSpan: 1 } };
  const quantity = QUANTITIES[source.kind === 'sensor' ? source.type : source.kind];
  return { name, label: 'port' in source ? `${quantity.name} ${source.port}` : quantity.name, quantity };
}
