// What the board can be asked, and the chart's channels that each answer gives.
import { ANALOG_PINS, PINS } from '#shared/devices/microbit/board';
import { roundTo } from '#shared/numbers';
import type { Board } from './board';
import { ACCELERATION, BUTTONS, COMPASS, LIGHT, readPin, TEMPERATURE, type Command } from './link/commands';
import type { Reply } from './link/replies';

export const PREFIX = 'microbit:';

export interface Reading {
  command: Command;
  /** One for each number of the answer. */
  channels: string[];
  /** How often the window asks. */
  everyMs: number;
  pin?: number;
}

export const READINGS: Reading[] = [
  { command: ACCELERATION, channels: ['accel_x', 'accel_y', 'accel_z'], everyMs: 50 },
  { command: BUTTONS, channels: ['button_a', 'button_b'], everyMs: 50 },
  { command: TEMPERATURE, channels: ['temperature'], everyMs: 1000 },
  { command: LIGHT, channels: ['light'], everyMs: 250 },
  { command: COMPASS, channels: ['field', 'heading'], everyMs: 200 },
  ...ANALOG_PINS.map((pin) => ({ command: readPin(pin, 'analog'), channels: [`input_${pin}`], everyMs: 50, pin })),
];

/** The reply has been checked against its command, so it has as many as that promises. */
export function numbersOf({ kind, text }: Reply): [number, number, number] {
  const [first = NaN, second = NaN, third = NaN] = text.split('|').map(Number);
  // The field comes in nanotesla, and a heading of -1 stands for none.
  if (kind === 'COMPASS') return [roundTo(first / 1000, 1), second < 0 ? NaN : second, third];
  return [first, second, third];
}

/** Those that the board's program answers. Reading a pin would make it an input, so one that is an output is left out. */
export function readingsOf({ session, outputs }: Board): Reading[] {
  if (session.program === 'basic') return READINGS.filter(({ command }) => command.basicMs !== undefined);
  return session.program === 'full' ? READINGS.filter(({ pin }) => pin === undefined || !outputs.used.has(pin)) : [];
}

/** By channel, from memory. */
export function outputValuesOf({ session, outputs }: Board): Record<string, number> {
  const pins =
    session.program === 'full' ? PINS.filter((pin) => ANALOG_PINS.includes(pin) || outputs.used.has(pin)) : [];
  return Object.fromEntries(pins.map((pin) => [`output_${pin}`, outputs.runs.get(pin)?.power ?? 0]));
}

export function channelsOf(board: Board): string[] {
  return [...readingsOf(board).flatMap(({ channels }) => channels), ...Object.keys(outputValuesOf(board))];
}
