// Cuts a stream into lines of JSON in bounded memory. Of a line that is too long, only an outline is kept.
const [NEWLINE, QUOTE, BACKSLASH] = [0x0a, 0x22, 0x5c];
const LONGEST_OUTLINE = 4096;
const decoder = new TextDecoder();

/** The outermost level of a JSON text, with everything inside it left out: `{"id":1,"params":{}}`. */
class Outline {
  readonly #bytes: number[] = [];
  #depth = 0;
  #isInString = false;
  #isEscaped = false;

  /** Undefined if it is no JSON, or if even that level is too long. */
  get value(): unknown {
    try {
      return JSON.parse(decoder.decode(Uint8Array.from(this.#bytes)));
    } catch {
      return undefined;
    }
  }

  add(chunk: Buffer): void {
    for (const byte of chunk) {
      const depthBefore = this.#depth;
      if (this.#isEscaped) this.#isEscaped = false;
      else if (byte === QUOTE) this.#isInString = !this.#isInString;
      else if (this.#isInString) this.#isEscaped = byte === BACKSLASH;
      else if (byte === 0x7b || byte === 0x5b) this.#depth++;
      else if (byte === 0x7d || byte === 0x5d) this.#depth--;
      if (Math.min(depthBefore, this.#depth) <= 1 && this.#bytes.length < LONGEST_OUTLINE) this.#bytes.push(byte);
    }
  }
}

export type Line = { text: string } | { outline: unknown };

export class JsonLines {
  #pieces: Buffer[] = [];
  #length = 0;
  #outline: Outline | undefined;

  constructor(private readonly mostBytes: number) {}

  /** Gives the lines that this chunk completes. Blank ones are left out, and so is a byte order mark. */
  add(chunk: Buffer): Line[] {
    const lines: Line[] = [];
    let start = 0;
    for (let end; (end = chunk.indexOf(NEWLINE, start)) >= 0; start = end + 1) {
      this.#keep(chunk.subarray(start, end));
      const text = decoder.decode(Buffer.concat(this.#pieces));
      if (this.#outline) lines.push({ outline: this.#outline.value });
      else if (text.trim()) lines.push({ text });
      [this.#pieces, this.#length, this.#outline] = [[], 0, undefined];
    }
    this.#keep(chunk.subarray(start));
    return lines;
  }

  #keep(piece: Buffer): void {
    this.#pieces.push(piece);
    this.#length += piece.length;
    if (this.#length <= this.mostBytes) return;
    const outline = (this.#outline ??= new Outline());
    for (const kept of this.#pieces.splice(0)) outline.add(kept);
  }
}
