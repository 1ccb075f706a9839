import type { Quantity } from '../channels';
import type { ErrorData } from '../errors';
import { EV3_COLORS, type Ev3MotorPort, type LedColor, type LedSide } from '../ev3/ports';
import type { AddOn } from './add-on';

/** In place of an address, for the simulated brick. */
export const DRY_RUN = 'dry run';

export interface Ev3MotorView {
  port: Ev3MotorPort;
  driver: string;
  position: number;
  speed: number;
  state: 'idle' | 'running' | 'holding' | 'stalled';
  owner?: string;
}

export interface Ev3SensorView {
  port: number;
  driver: string;
  mode: string;
  modes: string[];
  values: number[];
  units: string;
}

export interface Ev3Readings {
  motors: Ev3MotorView[];
  sensors: Ev3SensorView[];
  leds: Partial<Record<LedSide, LedColor>>;
  batteryVolts?: number;
}

export interface Ev3View {
  /** The brick that the panel shows and drives. */
  shown?: {
    address: string;
    state: 'disconnected' | 'connecting' | 'connected';
    problem?: ErrorData;
    wheels: { left: Ev3MotorPort; right: Ev3MotorPort; reversed: Ev3MotorPort[] };
    maxSpeed: number;
    readings?: Ev3Readings;
  };
  /** The addresses of the connected bricks, whoever uses them. */
  connected: string[];
}

/** Whether trying again is of no use. */
export function needsNewLogin(problem: ErrorData | undefined): boolean {
  return ['ACCESS_DENIED', 'HOST_KEY_CHANGED', 'INVALID_ARGUMENT'].includes(problem?.code ?? '');
}

export const ev3Channel = {
  position: (port: Ev3MotorPort): string => `ev3:position:${port}`,
  speed: (port: Ev3MotorPort): string => `ev3:speed:${port}`,
  sensor: ({ port, mode }: Pick<Ev3SensorView, 'port' | 'mode'>): string => `ev3:sensor:${port}:${mode}`,
  battery: 'ev3:battery_mv',
};

const MEASURES: Record<string, Quantity> = {
  position: { name: 'Position', unit: '°', leastSpan: 20 },
  speed: { name: 'Speed', unit: '°/s', leastSpan: 100 },
};

const MODES: Record<string, Quantity> = {
  TOUCH: { name: 'Touch', unit: '', leastSpan: 1, states: { 0: 'Released', 1: 'Pressed' } },
  'US-DIST-CM': { name: 'Distance', unit: 'cm', leastSpan: 10 },
  'GYRO-ANG': { name: 'Angle', unit: '°', leastSpan: 20 },
  'GYRO-RATE': { name: 'Turn rate', unit: '°/s', leastSpan: 20 },
  'COL-REFLECT': { name: 'Reflection', unit: '%', leastSpan: 10 },
  'COL-AMBIENT': { name: 'Ambient light', unit: '%', leastSpan: 10 },
  'COL-COLOR': { name: 'Colour code', unit: '', leastSpan: 7, states: Object.fromEntries(EV3_COLORS.entries()) },
  'IR-PROX': { name: 'Proximity', unit: '%', leastSpan: 10 },
};

export function quantityOfMode(mode: string): Quantity | undefined {
  return Object.hasOwn(MODES, mode) ? MODES[mode] : undefined;
}

export const ev3: AddOn = {
  label: 'EV3',
  instructions: [
    'move_forward, move_backward, turn_left, turn_right, stop, beep and the ev3_ tools drive a LEGO EV3 that runs ev3dev.',
    'Its motors are real unless a result says dry_run: true; in that case tell the person that nothing real moved.',
    'A move returns when it has ended, with the measured travel. Wait for it before the next. stop works at any time.',
  ].join(' '),
  describeChannel(name) {
    if (name === 'battery_mv')
      return { label: 'EV3 battery', quantity: { name: 'Battery', unit: 'mV', leastSpan: 500 } };
    const [, measure = '', motor] = /^(position|speed):([A-D])$/.exec(name) ?? [];
    const [, sensor, mode] = /^sensor:([1-4]):(.+)$/.exec(name) ?? [];
    const quantity = mode ? (quantityOfMode(mode) ?? { name: mode, unit: '', leastSpan: 1 }) : MEASURES[measure];
    return quantity && { label: `EV3 ${quantity.name.toLowerCase()} ${motor ?? sensor}`, quantity };
  },
};
