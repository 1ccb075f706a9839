// The chip's USB device port: registers towards the firmware, packets towards the host model.

export const NAK = 'nak';
export const STALL = 'stall';

const TX_COMPLETE = 0x01;
const RX_BANK = [0x02, 0x40];
const RX_SETUP = 0x04;
const STALL_SENT = 0x08;
const TX_READY = 0x10;
const FORCE_STALL = 0x20;
const ENABLED = 0x8000;
const EVENT_FLAGS = TX_COMPLETE | RX_BANK[0] | RX_BANK[1] | RX_SETUP | STALL_SENT;
const SETTINGS = FORCE_STALL | 0x80 | 0x700 | ENABLED;
const END_OF_BUS_RESET = 1 << 12;

class Endpoint {
  flags = 0;
  settings = 0;
  /** Events raised since the firmware last read the status register. */
  unseen = 0;
  /** Filled receive banks, oldest first. @type {{flag: number, bytes: number[], position: number}[]} */
  received = [];
  nextBank = 0;
  /** @type {number[]} */
  filling = [];
  /** @type {number[] | null} */
  committed = null;

  constructor(banks, packetSize) {
    this.banks = banks;
    this.packetSize = packetSize;
  }

  raise(flag) {
    this.flags |= flag;
    this.unseen |= flag;
  }

  resetFifo() {
    this.received = [];
    this.filling = [];
    this.committed = null;
    this.nextBank = 0;
  }

  readStatus() {
    this.unseen = 0;
    const count = this.received[0]?.bytes.length ?? 0;
    return this.flags | this.settings | (this.committed ? TX_READY : 0) | (count << 16);
  }

  writeStatus(value) {
    // Sparing unseen events removes the silicon's read-modify-write race, which would make tests flaky.
    const cleared = this.flags & EVENT_FLAGS & ~value & ~this.unseen;
    this.flags &= ~cleared;
    if (cleared !== 0) this.received = this.received.filter((bank) => !(bank.flag & cleared));
    this.settings = value & SETTINGS;
    if (value & TX_READY && !this.committed && !(this.unseen & TX_COMPLETE)) {
      this.committed = this.filling;
      this.filling = [];
    }
  }

  /** Returns how the endpoint turns a transaction down regardless of its FIFO, if it does. */
  refusal() {
    if (!(this.settings & ENABLED) || this.flags & RX_SETUP) return NAK;
    if (!(this.settings & FORCE_STALL)) return null;
    this.raise(STALL_SENT);
    return STALL;
  }
}

export class UsbDevicePort {
  #endpoints = [new Endpoint(1, 8), new Endpoint(2, 64), new Endpoint(2, 64), new Endpoint(1, 64)];
  #interrupts = 0;
  #globalState = 0;
  /** Called when the firmware may have freed a bank or committed a packet. */
  onActivity = () => {};

  busReset() {
    for (const endpoint of this.#endpoints) {
      endpoint.resetFifo();
      endpoint.flags = endpoint.settings = endpoint.unseen = 0;
    }
    this.#globalState = 0;
    this.#interrupts |= END_OF_BUS_RESET;
  }

  /** @param {number[]} bytes @returns {boolean} false while endpoint 0 is still disabled */
  setup(bytes) {
    const endpoint = this.#endpoints[0];
    if (!(endpoint.settings & ENABLED)) return false;
    endpoint.resetFifo();
    endpoint.flags = 0;
    endpoint.received.push({ flag: RX_SETUP, bytes, position: 0 });
    endpoint.raise(RX_SETUP);
    return true;
  }

  /** An OUT transaction. @returns {null | typeof NAK | typeof STALL} null when acknowledged */
  packetOut(index, bytes) {
    const endpoint = this.#endpoints[index];
    const refusal = endpoint.refusal() ?? (endpoint.received.length === endpoint.banks ? NAK : null);
    if (refusal) return refusal;
    const flag = RX_BANK[endpoint.nextBank];
    endpoint.nextBank = (endpoint.nextBank + 1) % endpoint.banks;
    endpoint.received.push({ flag, bytes, position: 0 });
    endpoint.raise(flag);
    return null;
  }

  /** Length of the packet waiting on an IN endpoint, or -1. */
  waitingLength(index) {
    return this.#endpoints[index].committed?.length ?? -1;
  }

  /** An IN transaction. @returns {number[] | typeof NAK | typeof STALL} */
  packetIn(index) {
    const endpoint = this.#endpoints[index];
    const result = endpoint.refusal() ?? endpoint.committed ?? NAK;
    if (Array.isArray(result)) {
      endpoint.committed = null;
      endpoint.raise(TX_COMPLETE);
    }
    return result;
  }

  read(offset) {
    if (offset === 0x04) return this.#globalState;
    if (offset === 0x1c) {
      return this.#endpoints.reduce((bits, { flags }, index) => (flags ? bits | (1 << index) : bits), this.#interrupts);
    }
    if (offset >= 0x30 && offset < 0x40) return this.#endpoints[(offset - 0x30) >> 2].readStatus();
    if (offset >= 0x50 && offset < 0x60) {
      const [bank] = this.#endpoints[(offset - 0x50) >> 2].received;
      return bank?.bytes[bank.position++] ?? 0;
    }
    return 0;
  }

  write(offset, value) {
    if (offset === 0x04) this.#globalState = value;
    else if (offset === 0x20) this.#interrupts &= ~value;
    else if (offset === 0x28)
      this.#endpoints.forEach((endpoint, index) => value & (1 << index) && endpoint.resetFifo());
    else if (offset >= 0x30 && offset < 0x40) {
      this.#endpoints[(offset - 0x30) >> 2].writeStatus(value);
      this.onActivity();
    } else if (offset >= 0x50 && offset < 0x60) {
      const { filling, packetSize } = this.#endpoints[(offset - 0x50) >> 2];
      if (filling.length < packetSize) filling.push(value & 0xff);
    }
  }
}
