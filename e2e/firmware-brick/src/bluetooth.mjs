// Stub of the Bluetooth chip. The firmware will not attach to USB until this chip has given it an
// address, and it keeps the brick's name here. No radio link is modelled; the delays are invented.

import { millis } from './clock.mjs';

const ADDRESS = [0x00, 0x16, 0x53, 0x01, 0x02, 0x03, 0x00];
const NAME_LENGTH = 16;
const RESET_INDICATION = 0x14;
const START_UP_TIME = millis(300);
const ANSWER_TIME = millis(5);

const paddedName = (bytes) => Array.from({ length: NAME_LENGTH }, (_, index) => bytes[index] ?? 0);
const factorySettings = () => ({ name: paddedName(Buffer.from('NXT')), statusBytes: [0, 0], discoverable: 1 });

export class BluetoothChip {
  /** @type {(bytes: number[]) => void} */
  transmit = () => {};
  #settings = factorySettings();
  #running = false;
  /** @type {number[]} */
  #answer = [];

  constructor(clock) {
    this.timer = clock.timer(() => {
      const message = [this.#answer.length + 2, ...this.#answer];
      const checksum = -message.reduce((sum, byte) => sum + byte, 0);
      this.transmit([...message, (checksum >> 8) & 0xff, checksum & 0xff]);
    });
  }

  setResetLine(released) {
    if (released === this.#running) return;
    this.#running = released;
    this.#answer = [RESET_INDICATION];
    if (released) this.timer.after(START_UP_TIME);
    else this.timer.cancel();
  }

  /** @param {number[]} message length, command, arguments, checksum */
  receive([, command, ...rest]) {
    const answer = this.#running && this.#execute(command, rest.slice(0, -2));
    if (!answer) return;
    this.#answer = answer;
    this.timer.after(ANSWER_TIME);
  }

  #execute(command, args) {
    const settings = this.#settings;
    switch (command) {
      case 0x00:
        return [0x10]; // inquiry: ends with nobody found
      case 0x03:
        return [0x1b, 1, 0, 1]; // open port
      case 0x07:
        return [0x19]; // list known devices: none
      case 0x1c:
        [settings.discoverable] = args;
        return [0x20, 1];
      case 0x1d:
        return [0x1e, 1, 0, 1]; // close port
      case 0x21:
        settings.name = paddedName(args);
        return [0x22, 1];
      case 0x25:
        this.#settings = factorySettings();
        return [0x26];
      case 0x27:
        return [0x28, ...ADDRESS];
      case 0x29:
        return [0x2c, ...settings.name];
      case 0x2a:
        return [0x2d, settings.discoverable];
      case 0x2f:
        return [0x30, 1, 1]; // version
      case 0x33:
        return [0x31, ...settings.statusBytes];
      case 0x34:
        settings.statusBytes = args;
        return [0x32];
      default:
        return null;
    }
  }
}
