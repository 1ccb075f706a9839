// On-chip I/O blocks, each reduced to what the firmware uses.

import { micros } from './clock.mjs';

// Offsets of the DMA registers that every serial block has.
const RX_POINTER = 0x100;
const RX_COUNT = 0x104;
const TX_POINTER = 0x108;
const TX_COUNT = 0x10c;
const RX_NEXT_POINTER = 0x110;
const RX_NEXT_COUNT = 0x114;
const TX_NEXT_POINTER = 0x118;
const TX_NEXT_COUNT = 0x11c;
const DMA_CONTROL = 0x120;
const DMA_TX_ENABLE = 0x100;

function readBytes(bus, address, count) {
  const bytes = [];
  for (let index = 0; index < count; index++) bytes.push(bus.read8(address + index));
  return bytes;
}

/** A timer/counter channel used as an edge detector on one tacho line. */
export class TachoCapture {
  #mode = 0;
  #level = false;
  #triggered = false;
  #interruptEnabled = false;

  constructor(irq) {
    this.irq = irq;
  }

  setLevel(level) {
    if (level === this.#level) return;
    this.#level = level;
    this.#triggered = this.#mode !== 0;
    this.irq(this.#triggered && this.#interruptEnabled);
  }

  read(offset) {
    if (offset === 0x04) return this.#mode;
    if (offset !== 0x20) return 0;
    const status = (this.#triggered ? 0x80 : 0) | (this.#level ? 1 << 17 : 0);
    this.#triggered = false;
    this.irq(false);
    return status;
  }

  write(offset, value) {
    if (offset === 0x04) this.#mode = value;
    if (offset === 0x24 && value & 0x80) this.#interruptEnabled = true;
    if (offset === 0x28 && value & 0x80) this.#interruptEnabled = false;
    this.irq(this.#triggered && this.#interruptEnabled);
  }
}

/** PWM channel 0, whose period interrupt paces the bit-banged sensor I2C. */
export class PwmTicker {
  #registers = new Int32Array(0x90);
  #interruptEnabled = false;
  #elapsed = false;

  constructor(domain, irq) {
    this.irq = irq;
    this.timer = domain.timer((due) => {
      this.timer.at(due + this.#period);
      this.#elapsed = true;
      irq(this.#interruptEnabled);
    });
  }

  get #period() {
    return Math.max(1, this.#registers[0x208 >> 2]) << (this.#registers[0x200 >> 2] & 15);
  }

  read(offset) {
    if (offset !== 0x1c) return this.#registers[offset >> 2];
    const status = this.#elapsed ? 1 : 0;
    this.#elapsed = false;
    this.irq(false);
    return status;
  }

  write(offset, value) {
    this.#registers[offset >> 2] = value;
    if (!(value & 1)) return;
    if (offset === 0x04 && !this.timer.armed) this.timer.after(this.#period);
    if (offset === 0x08) this.timer.cancel();
    if (offset === 0x10) this.#interruptEnabled = true;
    if (offset === 0x14) this.#interruptEnabled = false;
  }
}

const CONVERSION_TIME = micros(3);

/** Analog converter. Converts every enabled channel at once and charges the time on the spot. */
export class AnalogConverter {
  #enabled = 0;
  #status = 0;
  #last = 0;
  #results = new Int32Array(8);

  /** @param {(channel: number) => number} sample 10-bit reading */
  constructor(clock, sample) {
    this.clock = clock;
    this.sample = sample;
  }

  read(offset) {
    if (offset === 0x1c) return this.#status;
    if (offset === 0x20) return this.#last;
    return offset >= 0x30 && offset < 0x50 ? this.#results[(offset - 0x30) >> 2] : 0;
  }

  write(offset, value) {
    if (offset === 0x10) this.#enabled |= value;
    if (offset === 0x14) this.#enabled &= ~value;
    if (offset !== 0 || !(value & 2)) return;
    this.#status = this.#enabled | (1 << 16);
    for (let channel = 0; channel < 8; channel++) {
      if (!(this.#enabled & (1 << channel))) continue;
      this.#last = this.#results[channel] = this.sample(channel);
      this.clock.budget -= CONVERSION_TIME;
    }
  }
}

const TWI_COMPLETE = 1;
const TWI_RX_READY = 2;
const TWI_TX_READY = 4;
const TWI_BYTE_TIME = micros(22.5); // nine bits at 400 kHz

/** Two-wire master, with the AVR co-processor as its only slave. */
export class TwoWireMaster {
  #status = 0;
  #interruptMask = 0;
  /** @type {'idle' | 'writing' | 'reading'} */
  #phase = 'idle';
  #reads = false;
  #stopRequested = false;
  #txHolding = 0;
  #rxHolding = 0;
  /** @type {number[]} */
  #frame = [];

  /** @param {import('./avr.mjs').Avr} slave */
  constructor(domain, irq, slave) {
    this.irq = irq;
    this.slave = slave;
    this.timer = domain.timer(() => this.#byteDone());
  }

  #setStatus(set, clear) {
    this.#status = (this.#status | set) & ~clear;
    this.irq((this.#status & this.#interruptMask) !== 0);
  }

  #begin(phase, frame, byteTimes) {
    this.#phase = phase;
    this.#frame = frame;
    this.#stopRequested = false;
    this.#setStatus(0, TWI_COMPLETE);
    this.timer.after(byteTimes * TWI_BYTE_TIME);
  }

  #byteDone() {
    let finished;
    if (this.#phase === 'reading') {
      this.#rxHolding = this.#frame.shift() ?? 0xff;
      finished = this.#stopRequested;
      this.#setStatus(TWI_RX_READY, 0);
    } else {
      finished = (this.#status & TWI_TX_READY) !== 0; // an empty holding register sends the stop
      if (finished) this.slave.receiveFrame(this.#frame);
      else this.#frame.push(this.#txHolding);
      this.#setStatus(TWI_TX_READY, 0);
    }
    if (finished) {
      this.#phase = 'idle';
      this.#setStatus(TWI_COMPLETE, 0);
    } else this.timer.after(TWI_BYTE_TIME);
  }

  read(offset) {
    if (offset === 0x20) return this.#status;
    if (offset !== 0x30) return 0;
    this.#setStatus(0, TWI_RX_READY);
    return this.#rxHolding;
  }

  write(offset, value) {
    if (offset === 0x00) {
      if (value & 0x80) {
        this.timer.cancel();
        this.#phase = 'idle';
        this.#status = this.#interruptMask = 0;
      }
      if (value & 0x04 && this.#phase === 'idle') this.#setStatus(TWI_COMPLETE | TWI_TX_READY, 0);
      if (value & 0x01 && this.#reads) this.#begin('reading', this.slave.frameToSend(), 2);
      if (value & 0x02) this.#stopRequested = true;
    } else if (offset === 0x04) this.#reads = (value & 0x1000) !== 0;
    else if (offset === 0x24) this.#interruptMask |= value;
    else if (offset === 0x28) this.#interruptMask &= ~value;
    else if (offset === 0x34 && this.#status & TWI_TX_READY) {
      // The firmware writes each frame's first byte from both its handler and its main line, and
      // counts on interrupt latency to make the two equal. Keeping the first write has that effect.
      this.#txHolding = value & 0xff;
      this.#setStatus(0, TWI_TX_READY);
      if (this.#phase === 'idle') this.#begin('writing', [], 1);
    }
    this.#setStatus(0, 0);
  }
}

const SPI_BYTE_TIME = micros(4);

/** SPI master that streams DMA buffers to the LCD. */
export class SpiMaster {
  #pointer = 0;
  #count = 0;
  #busyUntil = 0;

  /** @param {(bytes: number[]) => void} deliver */
  constructor(clock, bus, deliver) {
    this.clock = clock;
    this.bus = bus;
    this.deliver = deliver;
  }

  read(offset) {
    return offset === 0x10 && this.clock.now >= this.#busyUntil ? 0x202 : 0;
  }

  write(offset, value) {
    if (offset === TX_POINTER) this.#pointer = value;
    if (offset === TX_COUNT) this.#count = value & 0xffff;
    if (offset === DMA_CONTROL && value & DMA_TX_ENABLE) {
      this.deliver(readBytes(this.bus, this.#pointer, this.#count));
      this.#busyUntil = this.clock.now + this.#count * SPI_BYTE_TIME;
      this.#count = 0;
    }
  }
}

/** USART wired to the Bluetooth chip. DMA transfers take no time. */
export class DmaSerialPort {
  #registers = new Int32Array(0x50);

  /** @param {(bytes: number[]) => void} deliver */
  constructor(bus, deliver) {
    this.bus = bus;
    this.deliver = deliver;
  }

  /** @param {number[]} bytes arriving from the far end */
  receive(bytes) {
    const registers = this.#registers;
    for (const byte of bytes) {
      if (registers[RX_COUNT >> 2] === 0) return;
      this.bus.write8(registers[RX_POINTER >> 2]++, byte);
      if (--registers[RX_COUNT >> 2] > 0) continue;
      registers[RX_POINTER >> 2] = registers[RX_NEXT_POINTER >> 2];
      registers[RX_COUNT >> 2] = registers[RX_NEXT_COUNT >> 2];
      registers[RX_NEXT_COUNT >> 2] = 0;
    }
  }

  read(offset) {
    return this.#registers[offset >> 2];
  }

  write(offset, value) {
    if (offset === TX_NEXT_COUNT)
      this.deliver(readBytes(this.bus, this.#registers[TX_NEXT_POINTER >> 2], value & 0xffff));
    else this.#registers[offset >> 2] = value;
  }
}

const SSC_END_OF_TX = 4;

/** Synchronous serial controller feeding the speaker. Keeps the DMA timing, drops the samples. */
export class SoundSerial {
  #divider = 1;
  #words = 0;
  #nextWords = 0;
  #ended = true;
  #interruptEnabled = false;
  #lastEnd = -Infinity;

  /** @param {(words: number, cycles: number) => void} onBuffer called as each DMA buffer starts */
  constructor(domain, irq, onBuffer) {
    this.irq = irq;
    this.onBuffer = onBuffer;
    this.timer = domain.timer((due) => {
      this.#words = 0;
      this.#ended = true;
      this.#pump(due);
    });
  }

  #pump(start) {
    if (!this.timer.armed) {
      if (this.#words === 0) [this.#words, this.#nextWords] = [this.#nextWords, 0];
      if (this.#words > 0) {
        const cycles = this.#words * 32 * 2 * this.#divider;
        // The holding and shift registers keep the line busy while the interrupt refills the DMA.
        const from = start - this.#lastEnd < 2 * 64 * this.#divider ? this.#lastEnd : start;
        this.timer.at((this.#lastEnd = from + cycles));
        this.onBuffer(this.#words, cycles);
      }
    }
    this.irq(this.#ended && this.#interruptEnabled);
  }

  read(offset) {
    return offset === 0x40 && this.#ended ? SSC_END_OF_TX : 0;
  }

  write(offset, value) {
    if (offset === 0x04) this.#divider = Math.max(1, value & 0xfff);
    else if (offset === 0x44 && value & SSC_END_OF_TX) this.#interruptEnabled = true;
    else if (offset === 0x48 && value & SSC_END_OF_TX) this.#interruptEnabled = false;
    else if (offset === TX_COUNT || offset === TX_NEXT_COUNT) {
      if (offset === TX_COUNT) this.#words = value & 0xffff;
      else this.#nextWords = value & 0xffff;
      this.#ended = false;
    }
    this.#pump(this.timer.clock.now);
  }
}
