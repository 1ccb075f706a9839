import { COLOR_NAMES, type ColorName } from '#shared/robot/world';
import { InputMode, InputType, OPEN_CIRCUIT, type InputSetup, type InputValues } from '../protocol/inputs';
import { LowSpeedMap } from '../protocol/io-map';
import { Status } from '../protocol/status';

/** What is plugged into a port, and what it senses just now. Levels are the firmware's normalised 0 to 1023. */
export type Sensed =
  | { type: 'none' }
  | { type: 'touch'; pressed: boolean }
  | { type: 'light'; reflected: number; ambient: number }
  | { type: 'sound'; level: number }
  | { type: 'color'; color: ColorName; ambient: number }
  | { type: 'ultrasonic'; distanceCm: number }
  | { type: 'temperature'; celsius: number };

const UNSAMPLED = { raw: 0, normalized: 0, scaled: 0 };
const PRESSED_LEVEL = 183;
const I2C_SETUP_MS = 8;
const SETTLE_MS = new Map<number, number>([
  [InputType.sound_db, 300],
  [InputType.sound_dba, 300],
  [InputType.color_full, 170],
  [InputType.color_none, 170],
]);
const DEFAULT_SETTLE_MS = 20;
const { ringBytes } = LowSpeedMap;

const padded = (text: string): number[] => [...Buffer.from(text.padEnd(8, '\0'))];
const SONAR_IDENTITY = [...padded('V1.0'), ...padded('LEGO'), ...padded('Sonar')];

/** Undefined if no device acknowledges the address. */
function answerI2c(sensed: Sensed, [address, register = 0]: Uint8Array): number[] | undefined {
  if (sensed.type === 'ultrasonic' && address === 0x02) {
    return register === 0x42 ? [sensed.distanceCm] : SONAR_IDENTITY.slice(register);
  }
  if (sensed.type === 'temperature' && address === 0x98) {
    const word = Math.floor(sensed.celsius * 16) << 4;
    return register === 0 ? [(word >> 8) & 0xff, word & 0xff] : [];
  }
  return undefined;
}

/** What the firmware does with one sensor port. */
export class InputPort {
  /** The I2C receive ring, then its write and read positions, laid out as in the firmware's IO map. */
  readonly ring = Buffer.alloc(LowSpeedMap.recordBytes);
  #setup: InputSetup = { type: InputType.no_sensor, mode: InputMode.raw };
  #validAt = 0;
  #levels = UNSAMPLED;
  #transfer = { doneAt: 0, failed: false };

  constructor(public sense: () => Sensed) {}

  configure(setup: InputSetup, now: number): void {
    if (setup.type !== this.#setup.type) this.#validAt = now + (SETTLE_MS.get(setup.type) ?? DEFAULT_SETTLE_MS);
    this.#setup = setup;
  }

  values(now: number): InputValues {
    const sensed = this.sense();
    const wantsColor = this.#setup.type === InputType.color_full || this.#setup.type === InputType.color_none;
    const valid = now >= this.#validAt && (!wantsColor || sensed.type === 'color');
    if (valid) this.#levels = this.#measure(sensed);
    return { ...this.#setup, ...this.#levels, valid, calibrated: false, calibratedValue: this.#levels.normalized };
  }

  #measure(sensed: Sensed): { raw: number; normalized: number; scaled: number } {
    const { type, mode } = this.#setup;
    if (sensed.type === 'color' && (type === InputType.color_full || type === InputType.color_none)) {
      const scaled = type === InputType.color_full ? COLOR_NAMES.indexOf(sensed.color) + 1 : sensed.ambient;
      return { raw: sensed.ambient, normalized: sensed.ambient, scaled };
    }
    if (type === InputType.no_sensor) return UNSAMPLED;
    let raw = OPEN_CIRCUIT;
    if (sensed.type === 'touch' && sensed.pressed) raw = PRESSED_LEVEL;
    if (sensed.type === 'light') raw -= type === InputType.light_active ? sensed.reflected : sensed.ambient;
    if (sensed.type === 'sound') raw -= sensed.level;
    const isInverted = type >= InputType.light_active && type <= InputType.sound_dba;
    const normalized = isInverted ? OPEN_CIRCUIT - raw : raw;
    if (mode === InputMode.boolean) return { raw, normalized, scaled: Number(raw < OPEN_CIRCUIT / 2) };
    return { raw, normalized, scaled: mode === InputMode.percent ? Math.floor(normalized / 10.23) : normalized };
  }

  /** These give a status. */
  startTransfer(bytes: Uint8Array, readLength: number, now: number): number {
    if (bytes.length > ringBytes || readLength > ringBytes) return Status.badSize;
    const isI2c = this.#setup.type === InputType.low_speed || this.#setup.type === InputType.low_speed_9v;
    if (!isI2c || now < this.#validAt || now < this.#transfer.doneAt) return Status.i2cNotReady;
    const answer = answerI2c(this.sense(), bytes);
    this.#transfer = { doneAt: now + I2C_SETUP_MS + readLength, failed: !answer };
    for (let index = 0; answer && index < readLength; index++) {
      const position = this.ring.readUInt8(ringBytes);
      this.ring[position] = answer[index] ?? 0;
      this.ring[ringBytes] = (position + 1) % ringBytes;
    }
    return Status.ok;
  }

  transferStatus(now: number): number {
    if (now < this.#transfer.doneAt) return Status.i2cPending;
    return this.#transfer.failed ? Status.i2cBusError : Status.ok;
  }

  /** A full ring looks empty, as on the real brick. */
  get bytesReady(): number {
    return (this.ring.readUInt8(ringBytes) - this.ring.readUInt8(ringBytes + 1) + ringBytes) % ringBytes;
  }

  takeBytes(): number[] {
    const start = this.ring.readUInt8(ringBytes + 1);
    const bytes = Array.from({ length: this.bytesReady }, (_, index) =>
      this.ring.readUInt8((start + index) % ringBytes),
    );
    this.ring[ringBytes + 1] = this.ring.readUInt8(ringBytes);
    return bytes;
  }
}
