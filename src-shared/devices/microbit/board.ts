/** The pins that neither the display, the buttons nor the sensors use. */
export const PINS = [0, 1, 2, 8, 13, 14, 15, 16];
export const ANALOG_PINS = [0, 1, 2];
export const FULL_SCALE = 1023;
export const LONGEST_MESSAGE = 200;
export const SIDE = 5;
export const BLANK_PIXELS = '0'.repeat(SIDE * SIDE);

/** `full` is ours. `basic` is any program that knows only the five commands of the line protocol. */
export const PROGRAMS = ['full', 'basic', 'none'] as const;
export type Program = (typeof PROGRAMS)[number];

export type Button = 'a' | 'b';

/** From 25 digits to the board's way of writing an image. */
export function toImage(pixels: string): string {
  return pixels.replaceAll(/(\d{5})(?!$)/g, '$1:');
}
