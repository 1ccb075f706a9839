import { encode } from 'fast-png';
import { CELL, glyphOf } from './pixel-font';

/** A picture of up to 256 colours, each given as `#rrggbb`. What falls outside it is left out. */
export class Raster {
  readonly #pixels: Uint8Array;
  readonly #colors: string[];

  constructor(
    readonly width: number,
    readonly height: number,
    paper = '#ffffff',
  ) {
    this.#pixels = new Uint8Array(width * height);
    this.#colors = [paper];
  }

  copy(): Raster {
    const copy = new Raster(this.width, this.height);
    copy.#pixels.set(this.#pixels);
    copy.#colors.splice(0, 1, ...this.#colors);
    return copy;
  }

  /** In whole pixels. */
  fill(left: number, top: number, width: number, height: number, color: string): void {
    if (!this.#colors.includes(color)) this.#colors.push(color);
    const [index, from, to] = [this.#colors.indexOf(color), Math.max(0, left), Math.min(this.width, left + width)];
    for (let row = Math.max(0, top); row < Math.min(this.height, top + height) && from < to; row++)
      this.#pixels.fill(index, row * this.width + from, row * this.width + to);
  }

  disc(column: number, row: number, radius: number, color: string): void {
    for (let down = -Math.floor(radius); down <= radius; down++) {
      const reach = Math.floor(Math.sqrt(radius ** 2 - down ** 2));
      this.fill(column - reach, row + down, 2 * reach + 1, 1, color);
    }
  }

  text(left: number, top: number, text: string, color: string, scale: number): void {
    for (const [place, character] of text.split('').entries()) {
      for (const [column, bits] of glyphOf(character).entries()) {
        for (let row = 0; row < CELL.height; row++) {
          if ((bits >> row) & 1)
            this.fill(left + (place * CELL.width + column) * scale, top + row * scale, scale, scale, color);
        }
      }
    }
  }

  /** As base64. The lightest compression, since it runs beside the motor control. */
  toPng(): string {
    const { width, height } = this;
    const palette = this.#colors.map((color) => [...Buffer.from(color.slice(1), 'hex')]);
    const png = encode({ width, height, data: this.#pixels, channels: 1, depth: 8, palette }, { zlib: { level: 1 } });
    return Buffer.from(png).toString('base64');
  }
}
