// The LCD controller: eight pages of 100 columns, one byte for eight vertical pixels, top pixel in bit 0.

const WIDTH = 100;
const HEIGHT = 64;

export class Lcd {
  memory = new Uint8Array((WIDTH * HEIGHT) / 8);
  #page = 0;
  #column = 0;

  /** @param {number[]} bytes @param {boolean} isPixelData */
  receive(bytes, isPixelData) {
    for (let index = 0; index < bytes.length; index++) {
      const byte = bytes[index];
      if (isPixelData) {
        if (this.#column < WIDTH) this.memory[this.#page * WIDTH + this.#column++] = byte;
      } else if (byte === 0x81)
        index++; // contrast takes an argument
      else if (byte >> 4 === 0xb) this.#page = byte & 7;
      else if (byte >> 4 === 1) this.#column = (this.#column & 15) | ((byte & 15) << 4);
      else if (byte >> 4 === 0) this.#column = (this.#column & 0xf0) | byte;
    }
  }

  /** @returns {string[]} 64 rows of 100 characters, '#' for a dark pixel */
  rows() {
    const pixel = (x, y) => ((this.memory[(y >> 3) * WIDTH + x] >> (y & 7)) & 1 ? '#' : '.');
    return Array.from({ length: HEIGHT }, (_, y) => Array.from({ length: WIDTH }, (__, x) => pixel(x, y)).join(''));
  }
}
