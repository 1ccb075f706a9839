import font from 'oled-font-5x7';
import { SIDE } from '#shared/devices/microbit/board';

const MS_PER_COLUMN = 150;
/** Seven rows are squeezed into five. */
const ROW_BITS = [0b1, 0b110, 0b1000, 0b110000, 0b1000000];

/** The 25 digits that a message shows at some time after its start. It is blank before and after. */
export function scrolledPixels(text: string, elapsedMs: number): string {
  const columns = text.split('').flatMap((character) => {
    const start = font.lookup.indexOf(character) * SIDE;
    return [...(start < 0 ? Array<number>(SIDE).fill(0) : font.fontData.slice(start, start + SIDE)), 0];
  });
  const left = Math.floor(elapsedMs / MS_PER_COLUMN) - (SIDE - 1);
  return ROW_BITS.flatMap((bits) => ROW_BITS.map((_, x) => ((columns[left + x] ?? 0) & bits ? 9 : 0))).join('');
}
