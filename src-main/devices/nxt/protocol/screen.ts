// The brick's screen memory, to and from text.
import { CELL, glyphOf } from '#main/platform/pixel-font';
import { Screen } from './io-map';

export const TEXT_COLUMNS = Math.floor(Screen.width / CELL.width);
export const TEXT_LINES = Screen.height / CELL.height;

/** The lines must be printable ASCII, and fit. */
export function drawLines(lines: readonly string[]): Buffer {
  const screen = Buffer.alloc(Screen.bytes);
  for (const [row, line] of lines.entries()) {
    for (const [column, character] of line.split('').entries()) {
      screen.set(glyphOf(character), row * Screen.width + column * CELL.width);
    }
  }
  return screen;
}

export function isDark(screen: Buffer, x: number, y: number): boolean {
  return ((screen.readUInt8((y >> 3) * Screen.width + x) >> (y & 7)) & 1) === 1;
}

/** One string per pixel row, with # for dark. */
export function toRows(screen: Buffer): string[] {
  return Array.from({ length: Screen.height }, (_, y) =>
    Array.from({ length: Screen.width }, (__, x) => (isDark(screen, x, y) ? '#' : '.')).join(''),
  );
}
