// Input ports and what plugs into them. These are models written from the published protocols:
// the sensors' own firmware and optics are not emulated.

import { I2cSlave } from './i2c.mjs';

const OPEN_CIRCUIT = 1023;
const clamp = (value, low, high) => Math.min(high, Math.max(low, value));
const text = (string) => [...Buffer.from(string.padEnd(8, '\0'))];

/** An empty port, and the defaults for every sensor. */
class Sensor {
  /** What the sensor is exposed to. Keys and value types define what may be set. */
  settings = {};

  /** The AVR's 10-bit reading of wire 1. */
  analogLevel() {
    return OPEN_CIRCUIT;
  }

  /** The ARM's 10-bit reading of wire 6. */
  dataWireLevel() {
    return 0;
  }

  /** Levels on wires 5 and 6 while the brick is not driving them. */
  get clockIdlesHigh() {
    return false;
  }

  get dataIdlesHigh() {
    return false;
  }

  wiresChanged() {}
}

class AnalogSensor extends Sensor {
  settings = { raw: OPEN_CIRCUIT };

  analogLevel() {
    return Math.round(clamp(this.settings.raw, 0, 1023));
  }
}

class TouchSensor extends Sensor {
  settings = { pressed: false };

  analogLevel() {
    return this.settings.pressed ? 183 : OPEN_CIRCUIT;
  }
}

/** The raw level that the firmware reports as `percent`, given its zero offset and span for the type. */
const levelForPercent = (percent, offset, span) => Math.round(offset + (99.5 - clamp(percent, 0, 100)) * 10.23 * span);

class LightSensor extends Sensor {
  settings = { reflected: 50, ambient: 20 };

  analogLevel(port) {
    const lampOn = port.clockDrive === true;
    return levelForPercent(lampOn ? this.settings.reflected : this.settings.ambient, 200, 0.68);
  }
}

class SoundSensor extends Sensor {
  settings = { db: 10, dba: 5 };

  analogLevel(port) {
    return levelForPercent(port.dataDrive === true ? this.settings.dba : this.settings.db, 162, 0.83);
  }
}

class I2cSensor extends Sensor {
  slave = new I2cSlave(this);

  constructor(port) {
    super();
    this.port = port;
  }

  get clockIdlesHigh() {
    return true;
  }

  get dataIdlesHigh() {
    return !this.slave.pullsDataLow;
  }

  wiresChanged(port) {
    this.slave.observe(port.clockDrive ?? true, port.dataDrive ?? true);
  }
}

const NO_ECHO = 255;
const SONAR_COMMAND = 0x41;
const SONAR_DISTANCE = 0x42;
const SONAR_OFF = 0;
const SONAR_CONTINUOUS = 2;

class UltrasonicSensor extends I2cSensor {
  /** `warmUpMs` and `minIntervalMs` inject faults that real sensors are reported to have. */
  settings = { distanceCm: NO_ECHO, warmUpMs: 0, minIntervalMs: 0 };
  #command = SONAR_CONTINUOUS;
  #latched = NO_ECHO;
  #lastAccessMs = -Infinity;

  acknowledges(address, isRead) {
    if (address !== 0x02) return false;
    const { nowMs } = this.port.clock;
    if (!isRead && nowMs - this.#lastAccessMs < this.settings.minIntervalMs) return false;
    this.#lastAccessMs = nowMs;
    return true;
  }

  #measure() {
    const { nineVoltsSinceMs, clock } = this.port;
    if (nineVoltsSinceMs === null) return NO_ECHO;
    if (clock.nowMs - nineVoltsSinceMs < this.settings.warmUpMs) return 0;
    return Math.round(clamp(this.settings.distanceCm, 0, NO_ECHO));
  }

  writeRegister(register, [value]) {
    if (register !== SONAR_COMMAND) return;
    this.#command = value > 3 ? SONAR_CONTINUOUS : value; // 4 is a warm reset
    if (value !== SONAR_OFF) this.#latched = this.#measure();
  }

  readRegister(register) {
    if (register === SONAR_DISTANCE) return [this.#command === SONAR_CONTINUOUS ? this.#measure() : this.#latched];
    if (register === SONAR_COMMAND) return [this.#command];
    return (
      { 0x00: text('V1.0'), 0x08: text('LEGO'), 0x10: text('Sonar'), 0x14: text('10E-2m'), 0x40: [1] }[register] ?? []
    );
  }
}

/** A TMP275-style thermometer: register 0 is the reading, register 1 selects 9 to 12 bits. */
class TemperatureSensor extends I2cSensor {
  settings = { celsius: 21 };
  #configuration = 0;

  acknowledges(address) {
    return address === 0x98;
  }

  writeRegister(register, [value]) {
    if ((register & 3) === 1) this.#configuration = value;
  }

  readRegister(register) {
    if ((register & 3) === 1) return [this.#configuration];
    if ((register & 3) !== 0) return [];
    const unusedBits = 7 - ((this.#configuration >> 5) & 3);
    const reading = (Math.floor(clamp(this.settings.celsius, -55, 127) * 256) >> unusedBits) << unusedBits;
    return [(reading >> 8) & 0xff, reading & 0xff];
  }
}

/** Twelve unity gains, two range limits and their CRC, as the colour sensor sends them. */
function colourCalibration() {
  const table = Buffer.alloc(54);
  for (let index = 0; index < 12; index++) table.writeUInt32LE(0x10000, index * 4);
  table.writeUInt16LE(600, 48);
  table.writeUInt16LE(300, 50);
  let crc = 0x5aa5;
  for (const byte of table.subarray(0, 52)) {
    crc ^= byte;
    for (let bit = 0; bit < 8; bit++) crc = crc & 1 ? (crc >> 1) ^ 0xa001 : crc >> 1;
  }
  table.writeUInt16BE(crc, 52);
  return table;
}

const CALIBRATION = colourCalibration();
const MODE_BITS = 8;
const HANDSHAKE_PULSES = MODE_BITS + CALIBRATION.length * 8;
const RESET_PULSE_MS = 0.5;
const FULL_COLOUR = 13;
const LAMP_CYCLE = [null, 'red', 'green', 'blue'];

/** The NXT 2.0 colour sensor: a long clock pulse resets it, it takes a mode byte, then sends its calibration. */
class ColourSensor extends Sensor {
  /** Surface reflectance from 0 to 255 per lamp, and ambient light in percent. */
  settings = { red: 200, green: 200, blue: 200, ambient: 15 };
  #clock = false;
  #roseAtMs = 0;
  #pulses = 0;
  #mode = 0;
  #cycleStep = 0;

  analogLevel() {
    return 0;
  }

  get dataIdlesHigh() {
    const bit = this.#pulses - MODE_BITS - 1;
    return bit >= 0 && ((CALIBRATION[bit >> 3] >> (bit & 7)) & 1) === 1;
  }

  dataWireLevel() {
    const lamp = LAMP_CYCLE[this.#mode === FULL_COLOUR ? this.#cycleStep : this.#mode - FULL_COLOUR];
    const reflected = lamp ? 2 * clamp(this.settings[lamp], 0, 255) : 0;
    return Math.round(Math.min(1023, 71 + (clamp(this.settings.ambient, 0, 100) + 0.5) * 10.23 * 0.93 + reflected));
  }

  wiresChanged(port) {
    const clock = port.clockDrive ?? false;
    if (clock === this.#clock) return;
    this.#clock = clock;
    if (clock) this.#roseAtMs = port.clock.nowMs;
    if (!clock && port.clock.nowMs - this.#roseAtMs > RESET_PULSE_MS) {
      this.#pulses = this.#mode = this.#cycleStep = 0;
    } else if (this.#pulses === HANDSHAKE_PULSES) {
      this.#cycleStep = (this.#cycleStep + 1) % LAMP_CYCLE.length;
    } else if (!clock) {
      if (this.#pulses < MODE_BITS && port.dataDrive) this.#mode |= 1 << this.#pulses;
      this.#pulses++;
    }
  }
}

const SENSOR_TYPES = new Map([
  ['none', Sensor],
  ['analog', AnalogSensor],
  ['touch', TouchSensor],
  ['light', LightSensor],
  ['sound', SoundSensor],
  ['ultrasonic', UltrasonicSensor],
  ['temperature', TemperatureSensor],
  ['color', ColourSensor],
]);

export class InputPort {
  type = 'none';
  sensor = new Sensor();
  /** How the brick drives wires 5 and 6: high, low, or null for not at all. @type {boolean | null} */
  clockDrive = null;
  /** @type {boolean | null} */
  dataDrive = null;
  /** @type {number | null} */
  nineVoltsSinceMs = null;

  constructor(clock) {
    this.clock = clock;
  }

  /** Builds a sensor for this port without plugging it in. */
  create(type) {
    const Type = SENSOR_TYPES.get(type);
    if (!Type) throw new RangeError(`sensor type must be one of: ${[...SENSOR_TYPES.keys()].join(', ')}`);
    return new Type(this);
  }

  plug(type, sensor) {
    this.type = type;
    this.sensor = sensor;
    sensor.wiresChanged(this);
  }

  setNineVolts(on) {
    this.nineVoltsSinceMs = on ? (this.nineVoltsSinceMs ?? this.clock.nowMs) : null;
  }

  drive(clockDrive, dataDrive) {
    this.clockDrive = clockDrive;
    this.dataDrive = dataDrive;
    this.sensor.wiresChanged(this);
  }
}
