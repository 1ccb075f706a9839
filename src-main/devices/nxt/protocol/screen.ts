// The brick's screen memory, to and from text.
import font from 'oled-font-5x7';
import { Screen } from './io-map';

const CELL_WIDTH = 6;
export const TEXT_COLUMNS = Math.floor(Screen.width / CELL_WIDTH);
export const TEXT_LINES = Screen.height / 8;

/** The one printable ASCII character that the font lacks. */
const TILDE = [0x08, 0x04, 0x08, 0x10, 0x08];

function glyphOf(character: string): number[] {
  const start = font.lookup.indexOf(character) * font.width;
  return character === '~' ? TILDE : font.fontData.slice(start, start + font.width);
}

/** The lines must be printable ASCII, and fit. */
export function drawLines(lines: readonly string[]): Buffer {
  const screen = Buffer.alloc(Screen.bytes);
  for (const [row, line] of lines.entries()) {
    for (const [column, character] of line.split('').entries()) {
      screen.set(glyphOf(character), row * Screen.width + column * CELL_WIDTH);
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
