// On-chip system blocks: interrupts, interval timer, clocks, flash controller and I/O pins.

import { FLASH_PAGE_SIZE } from './bus.mjs';
import { micros, millis } from './clock.mjs';

/** Advanced interrupt controller (IRQ only; the firmware does not use FIQ). */
export class InterruptController {
  #modes = new Int32Array(32);
  #vectors = new Int32Array(32);
  #spuriousVector = 0;
  #enabled = 0;
  #levels = 0;
  #latchedEdges = 0;
  #edgeTriggered = 0;
  #protectMode = false;
  #offered = -1;
  /** @type {number[]} */
  #inService = [];

  constructor(cpu) {
    this.cpu = cpu;
  }

  /** Returns the function that a peripheral calls to drive its interrupt line. */
  line(source) {
    const bit = 1 << source;
    return (level) => {
      if (level === ((this.#levels & bit) !== 0)) return;
      this.#levels ^= bit;
      if (level) this.#latchedEdges |= bit;
      this.#update();
    };
  }

  get #pending() {
    return (this.#latchedEdges & this.#edgeTriggered) | (this.#levels & ~this.#edgeTriggered);
  }

  #mostUrgent() {
    const depth = this.#inService.length;
    let priority = depth === 0 ? -1 : this.#modes[this.#inService[depth - 1]] & 7;
    let winner = -1;
    for (let waiting = this.#pending & this.#enabled; waiting !== 0; waiting &= waiting - 1) {
      const source = 31 - Math.clz32(waiting & -waiting);
      if ((this.#modes[source] & 7) > priority) {
        priority = this.#modes[source] & 7;
        winner = source;
      }
    }
    return winner;
  }

  #update() {
    this.cpu.setIrqLine(this.#mostUrgent() >= 0);
  }

  #acknowledge() {
    if (this.#offered < 0) return;
    this.#inService.push(this.#offered);
    this.#latchedEdges &= ~(1 << this.#offered);
    this.#offered = -1;
    this.#update();
  }

  read(offset) {
    if (offset < 0x80) return this.#modes[offset >> 2];
    if (offset < 0x100) return this.#vectors[(offset - 0x80) >> 2];
    switch (offset) {
      case 0x100: {
        const source = (this.#offered = this.#mostUrgent());
        if (!this.#protectMode) this.#acknowledge();
        return source < 0 ? this.#spuriousVector : this.#vectors[source];
      }
      case 0x108:
        return this.#inService.at(-1) ?? 0;
      case 0x10c:
        return this.#pending;
      case 0x110:
        return this.#enabled;
      default:
        return 0;
    }
  }

  write(offset, value) {
    if (offset < 0x80) {
      const bit = 1 << (offset >> 2);
      this.#modes[offset >> 2] = value;
      this.#edgeTriggered = value & 0x20 ? this.#edgeTriggered | bit : this.#edgeTriggered & ~bit;
    } else if (offset < 0x100) this.#vectors[(offset - 0x80) >> 2] = value;
    else if (offset === 0x100 && this.#protectMode) this.#acknowledge();
    else if (offset === 0x120) this.#enabled |= value;
    else if (offset === 0x124) this.#enabled &= ~value;
    else if (offset === 0x128) this.#latchedEdges &= ~value;
    else if (offset === 0x12c) this.#latchedEdges |= value;
    else if (offset === 0x130) this.#inService.pop();
    else if (offset === 0x134) this.#spuriousVector = value;
    else if (offset === 0x138) this.#protectMode = (value & 1) !== 0;
    this.#update();
  }
}

const TIGHT_LOOP_CYCLES = 200;
const LONGEST_IDLE_SKIP = micros(25);

/**
 * Periodic interval timer. The firmware spends most of each millisecond polling it, so a tight
 * loop around one read is fast-forwarded in growing steps. A wait ends at most 25 us late, and
 * the error does not accumulate because the firmware computes its ticks from this counter.
 */
export class IntervalTimer {
  #mode = 0xfffff;
  #origin = 0;
  #pollAddress = 0;
  #lastPoll = 0;
  #pollingSince = 0;

  constructor(clock, cpu) {
    this.clock = clock;
    this.cpu = cpu;
  }

  read(offset) {
    if (offset === 0) return this.#mode;
    if (offset === 4) return 0;
    this.#skipIfPolling();
    const period = (this.#mode & 0xfffff) + 1;
    const ticks = Math.floor((this.clock.now - this.#origin) / 16);
    const periods = Math.floor(ticks / period);
    if (offset === 8) this.#origin += periods * period * 16;
    return (periods << 20) | (ticks - periods * period);
  }

  write(offset, value) {
    if (offset !== 0) return;
    this.#mode = value;
    this.#origin = this.clock.now;
  }

  #skipIfPolling() {
    const { now } = this.clock;
    if (this.cpu.pc === this.#pollAddress && now - this.#lastPoll < TIGHT_LOOP_CYCLES) {
      this.clock.skip(Math.min(now - this.#pollingSince, LONGEST_IDLE_SKIP));
    } else {
      this.#pollAddress = this.cpu.pc;
      this.#pollingSince = now;
    }
    this.#lastPoll = this.clock.now;
  }
}

/** Power management controller: every oscillator is always locked and ready. */
export class PowerManager {
  #registers = new Int32Array(64);

  read(offset) {
    return offset === 0x68 ? 0x0d : this.#registers[offset >> 2];
  }

  write(offset, value) {
    this.#registers[offset >> 2] = value;
  }
}

const PAGE_PROGRAM_TIME = millis(6); // data sheet figure, erase included

/** Memory controller: the remap switch and flash page programming. */
export class MemoryController {
  #busyUntil = 0;

  constructor(clock, bus) {
    this.clock = clock;
    this.bus = bus;
  }

  read(offset) {
    if (offset !== 0x68) return 0;
    this.clock.skip(Math.max(0, this.#busyUntil - this.clock.now));
    return this.clock.now >= this.#busyUntil ? 1 : 0;
  }

  write(offset, value) {
    const { bus } = this;
    if (offset === 0 && value & 1) bus.remapped = !bus.remapped;
    if (offset === 0x64 && value >>> 24 === 0x5a && (value & 15) === 1) {
      bus.flash32.set(bus.pageLatch, (((value >> 8) & 0x3ff) * FLASH_PAGE_SIZE) / 4);
      bus.pageLatch.fill(-1);
      this.#busyUntil = this.clock.now + PAGE_PROGRAM_TIME;
    }
  }
}

/** Parallel I/O controller. */
export class Pins {
  /** Pins under PIO control, as opposed to a peripheral's. */
  controlled = -1;
  #outputs = 0;
  #outputLevels = 0;

  /**
   * @param {() => number} externalLevels what the board applies to pins the chip does not drive
   * @param {(changed: number) => void} onChange receives the mask of pins whose drive changed
   */
  constructor(externalLevels, onChange) {
    this.externalLevels = externalLevels;
    this.onChange = onChange;
  }

  get drivenHigh() {
    return this.controlled & this.#outputs & this.#outputLevels;
  }

  get drivenLow() {
    return this.controlled & this.#outputs & ~this.#outputLevels;
  }

  read(offset) {
    switch (offset) {
      case 0x08:
        return this.controlled;
      case 0x18:
        return this.#outputs;
      case 0x38:
        return this.#outputLevels;
      case 0x3c:
        return this.drivenHigh | (this.externalLevels() & ~this.drivenLow);
      default:
        return 0;
    }
  }

  write(offset, value) {
    const { drivenHigh, drivenLow } = this;
    if (offset === 0x00) this.controlled |= value;
    else if (offset === 0x04) this.controlled &= ~value;
    else if (offset === 0x10) this.#outputs |= value;
    else if (offset === 0x14) this.#outputs &= ~value;
    else if (offset === 0x30) this.#outputLevels |= value;
    else if (offset === 0x34) this.#outputLevels &= ~value;
    const changed = (drivenHigh ^ this.drivenHigh) | (drivenLow ^ this.drivenLow);
    if (changed !== 0) this.onChange(changed);
  }
}
