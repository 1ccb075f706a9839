import { decodeParameter, type Parameter } from '../protocol/parameters';

/** The firmware's NaN has its sign set. */
const NAN_BITS = 0xffc0_0000;

/** Takes the parameters of one command in turn. A result that is misplaced throws a RangeError. */
export class Cursor {
  at = 0;
  readonly #locals = Buffer.alloc(64);

  constructor(
    readonly code: Buffer,
    readonly globals: Buffer,
  ) {}

  number(): number {
    const parameter = this.#next();
    if (typeof parameter === 'string') throw new RangeError('A text in place of a number');
    return typeof parameter === 'number' ? parameter : this.#place(parameter, 4).readInt32LE(0);
  }

  numbers(count: number): number[] {
    return Array.from({ length: count }, () => this.number());
  }

  text(): string {
    const parameter = this.#next();
    if (typeof parameter !== 'string') throw new RangeError('A number in place of a text');
    return parameter;
  }

  giveByte(value: number | boolean): void {
    this.#place(this.#next(), 1).writeUInt8(Number(value) & 0xff);
  }

  giveInteger(value: number): void {
    this.#place(this.#next(), 4).writeInt32LE(value | 0);
  }

  giveFloat(value: number): void {
    const place = this.#place(this.#next(), 4);
    if (Number.isNaN(value)) place.writeUInt32LE(NAN_BITS);
    else place.writeFloatLE(value);
  }

  /** Its room comes first. */
  giveText(text: string): void {
    const room = this.number();
    this.#place(this.#next(), 1).write(`${text.slice(0, room - 1)}\0`, 'latin1');
  }

  #next(): Parameter {
    const { parameter, next } = decodeParameter(this.code, this.at);
    this.at = next;
    return parameter;
  }

  #place(parameter: Parameter, alignment: number): Buffer {
    if (typeof parameter !== 'object') throw new RangeError('A constant in place of a result');
    const [memory, offset] = 'global' in parameter ? [this.globals, parameter.global] : [this.#locals, parameter.local];
    if (offset % alignment !== 0) throw new RangeError('A result is not aligned');
    return memory.subarray(offset);
  }
}
