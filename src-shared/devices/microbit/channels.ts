import { QUANTITIES, type Channel, type Quantity } from '../../channels';

const ACCELERATION: Quantity = { name: 'Acceleration', unit: 'mg', leastSpan: 500 };
const BUTTON: Quantity = { name: 'Button', unit: '', leastSpan: 1, states: { 0: 'Released', 1: 'Pressed' } };

const CHANNELS = new Map<string, [label: string, quantity: Quantity]>([
  ['accel_x', ['X', ACCELERATION]],
  ['accel_y', ['Y', ACCELERATION]],
  ['accel_z', ['Z', ACCELERATION]],
  ['temperature', ['temperature', QUANTITIES.temperature]],
  ['light', ['light', { name: 'Light level', unit: 'of 255', leastSpan: 20 }]],
  ['heading', ['heading', QUANTITIES.heading]],
  ['field', ['magnetic field', { name: 'Magnetic field', unit: 'µT', leastSpan: 10 }]],
  ['button_a', ['button A', BUTTON]],
  ['button_b', ['button B', BUTTON]],
]);

export function describeChannel(name: string): Omit<Channel, 'name'> | undefined {
  const [, direction, pin] = /^(input|output)_(\d+)$/.exec(name) ?? [];
  const ofPin: Quantity =
    direction === 'input' ? { name: 'Pin level', unit: 'of 1023', leastSpan: 50 } : QUANTITIES.power;
  const [label, quantity] = CHANNELS.get(name) ?? (pin ? [`pin ${pin} ${direction}`, ofPin] : []);
  return quantity && { label: `micro:bit ${label}`, quantity };
}
