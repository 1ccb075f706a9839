import font from 'oled-font-5x7';

/** With the gap to the next character. */
export const CELL = { width: font.width + 1, height: 8 };

/** The one printable ASCII character that the font lacks. */
const TILDE = [0x08, 0x04, 0x08, 0x10, 0x08];

/** A byte for each column, with the top pixel in bit 0. A character that the font lacks shows as a question mark. */
export function glyphOf(character: string): number[] {
  if (character === '~') return TILDE;
  const start = font.lookup.indexOf(font.lookup.includes(character) ? character : '?') * font.width;
  return font.fontData.slice(start, start + font.width);
}
