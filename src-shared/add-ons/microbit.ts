import type { Channel, Quantity } from '../channels';
import type { ErrorData } from '../errors';
import type { Program } from '../microbit/board';
import type { AddOn } from './add-on';

export interface BoardView {
  port: string;
  simulated: boolean;
  program: Program;
  model?: string;
  /** What keeps it from taking commands. */
  busyWith?: string;
  /** The display, as 25 digits. */
  pixels: string;
  /** By channel, without the device's name. */
  values: Record<string, number>;
  outputs: { pin: number; power: number; owner: string }[];
}

export interface MicrobitView {
  /** What the window connects to. */
  choice: string;
  status:
    | { kind: 'unwatched' | 'connecting' | 'disconnected' }
    | { kind: 'failed'; error: ErrorData }
    | { kind: 'live'; board: BoardView };
  /** The ports that the hub has open, for anyone. */
  open: string[];
}

const ACCELERATION: Quantity = { name: 'Acceleration', unit: 'mg', leastSpan: 500 };
const BUTTON: Quantity = { name: 'Button', unit: '', leastSpan: 1, states: { 0: 'Released', 1: 'Pressed' } };

const CHANNELS = new Map<string, [label: string, quantity: Quantity]>([
  ['accel_x', ['X', ACCELERATION]],
  ['accel_y', ['Y', ACCELERATION]],
  ['accel_z', ['Z', ACCELERATION]],
  ['temperature', ['temperature', { name: 'Temperature', unit: '°C', leastSpan: 2 }]],
  ['light', ['light', { name: 'Light level', unit: 'of 255', leastSpan: 20 }]],
  ['heading', ['heading', { name: 'Heading', unit: '°', leastSpan: 45 }]],
  ['field', ['magnetic field', { name: 'Magnetic field', unit: 'µT', leastSpan: 10 }]],
  ['button_a', ['button A', BUTTON]],
  ['button_b', ['button B', BUTTON]],
]);

function describeChannel(name: string): Omit<Channel, 'name'> | undefined {
  const [, direction, pin] = /^(input|output)_(\d+)$/.exec(name) ?? [];
  const ofPin: Quantity =
    direction === 'input'
      ? { name: 'Pin level', unit: 'of 1023', leastSpan: 50 }
      : { name: 'Power', unit: '%', leastSpan: 20 };
  const [label, quantity] = CHANNELS.get(name) ?? (pin ? [`pin ${pin} ${direction}`, ofPin] : []);
  return quantity && { label: `micro:bit ${label}`, quantity };
}

export const microbit: AddOn = {
  label: 'micro:bit',
  instructions: [
    'display_message, display_image, get_temperature, wait_for_button_press, play_music and the microbit_ tools work a BBC micro:bit.',
    'It is real unless a result says simulated. Its pins may drive motors: ask what is wired to one before you switch it on.',
    'microbit_stop works at any time.',
  ].join(' '),
  describeChannel,
};
