// The computer's end of the cable: enumerates the brick, then moves bulk packets at full speed.

import { micros, millis } from './clock.mjs';
import { NAK, STALL } from './usb-device.mjs';

const BULK_OUT = 1;
const BULK_IN = 2;
const BULK_PACKET_SIZE = 64;
const CONTROL_PACKET_SIZE = 8;
const RETRY_DELAY = micros(50);

/** Time on a 12 Mbit/s wire, with 13 bytes of token, framing and handshake. */
const wireTime = (length) => micros(((length + 13) * 8) / 12);

export class UsbHost {
  /** Whether the firmware has accepted a configuration since the last connect. */
  configured = false;
  /** What the firmware returned during enumeration. */
  descriptors = { device: [], configuration: [], serialNumber: '' };
  /** Running totals. `naks` counts OUT packets that found both banks full at least once. */
  counters = { packetsOut: 0, packetsIn: 0, naks: 0 };
  /** @type {(reply: Buffer) => void} */
  onReply = () => {};
  onDisconnect = () => {};

  /** @type {import('./usb-device.mjs').UsbDevicePort | null} */
  #port = null;
  /** @type {Generator<number> | null} */
  #enumeration = null;
  /** @type {{bytes: number[], refused: boolean}[]} */
  #outgoing = [];
  #reading = true;

  /** @param {import('./clock.mjs').Clock} clock */
  constructor(clock) {
    this.enumerationTimer = clock.timer(() => {
      const { value, done } = this.#enumeration.next();
      if (!done) this.enumerationTimer.after(value);
    });
    this.outTimer = clock.timer(() => this.#finishOut());
    this.inTimer = clock.timer(() => this.#finishIn());
  }

  /** Packets the brick has not acknowledged yet. */
  get pendingPackets() {
    return this.#outgoing.length;
  }

  /** Whether the host has an IN transfer pending, as it does while a driver waits in a read. */
  get reading() {
    return this.#reading;
  }

  set reading(value) {
    this.#reading = value;
    this.#schedule();
  }

  /** The device's pull-up appeared on the cable. */
  connect(port) {
    this.#port = port;
    port.onActivity = () => this.#schedule();
    this.#enumeration = this.#enumerate(port);
    this.enumerationTimer.after(millis(100));
  }

  disconnect() {
    if (!this.#port) return;
    this.#port = null;
    this.configured = false;
    this.#outgoing = [];
    for (const timer of [this.enumerationTimer, this.outTimer, this.inTimer]) timer.cancel();
    this.onDisconnect();
  }

  /** Queues a bulk write. Like a real one, anything past 64 bytes goes out as further packets. */
  write(bytes) {
    if (!this.configured) throw new Error('the brick is not connected over USB');
    const data = [...bytes];
    do this.#outgoing.push({ bytes: data.splice(0, BULK_PACKET_SIZE), refused: false });
    while (data.length > 0);
    this.#schedule();
  }

  #schedule() {
    if (!this.configured) return;
    if (this.#outgoing.length > 0 && !this.outTimer.armed)
      this.outTimer.after(wireTime(this.#outgoing[0].bytes.length));
    const waiting = this.#port.waitingLength(BULK_IN);
    if (waiting >= 0 && this.#reading && !this.inTimer.armed) this.inTimer.after(wireTime(waiting));
  }

  #finishOut() {
    const [packet] = this.#outgoing;
    if (this.#port.packetOut(BULK_OUT, packet.bytes) === null) {
      this.#outgoing.shift();
      this.counters.packetsOut++;
      this.#schedule();
    } else if (!packet.refused) {
      packet.refused = true; // retried when the firmware next touches an endpoint
      this.counters.naks++;
    }
  }

  #finishIn() {
    const packet = this.#reading ? this.#port.packetIn(BULK_IN) : NAK;
    if (!Array.isArray(packet)) return;
    this.counters.packetsIn++;
    this.onReply(Buffer.from(packet));
  }

  /** Yields the cycles to wait before each next step. */
  *#enumerate(port) {
    port.busReset();
    yield millis(20);
    const getDescriptor = (type, index, length) => controlTransfer(port, [0x80, 6, index, type, 0, 0, length, 0]);
    yield* controlTransfer(port, [0, 5, 1, 0, 0, 0, 0, 0]); // SET_ADDRESS
    const device = yield* getDescriptor(1, 0, 18);
    const configuration = yield* getDescriptor(2, 0, 255);
    const serial = yield* getDescriptor(3, device[16], 255);
    yield* controlTransfer(port, [0, 9, 1, 0, 0, 0, 0, 0]); // SET_CONFIGURATION
    this.descriptors = { device, configuration, serialNumber: Buffer.from(serial.slice(2)).toString('utf16le') };
    this.configured = true;
  }
}

/** A control transfer with an optional IN data stage. Returns the data. */
function* controlTransfer(port, request) {
  const untilAccepted = function* (attempt) {
    for (;;) {
      yield RETRY_DELAY;
      const result = attempt();
      if (result === STALL) throw new Error(`the firmware stalled USB request ${request[1]}`);
      if (result !== NAK) return result;
    }
  };
  yield* untilAccepted(() => (port.setup(request) ? null : NAK));
  const wanted = request[6];
  const data = [];
  let packet;
  do {
    packet = yield* untilAccepted(() => port.packetIn(0));
    data.push(...packet);
  } while (packet.length === CONTROL_PACKET_SIZE && data.length < wanted);
  if (wanted > 0) yield* untilAccepted(() => port.packetOut(0, []));
  yield millis(2);
  return data;
}
