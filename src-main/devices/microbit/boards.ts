import { formatAddress, parseAddress, type Address } from '#shared/devices/microbit/address';
import { isLikelyMicrobit, type SerialPortInfo } from '#shared/devices/microbit/serial-ports';
import { RobotError } from '#shared/errors';
import { Binding } from '#main/hub/binding';
import type { Client, HubServices } from '#main/hub/device';
import { settingsOf, type DeviceSettings } from '#main/hub/device-settings';
import { Board } from './board';
import type { Wire, Wires } from './link/wires';
import { SimulatedBoard } from './simulator/simulated-board';

function pick(likely: SerialPortInfo[], serial: string | undefined): SerialPortInfo {
  const paths = likely.map(({ path }) => path).join(', ');
  const [found, second] = likely.filter(({ serialNumber }) => !serial || serialNumber === serial);
  if (found && second) {
    throw new RobotError(
      'SEVERAL_BOARDS',
      `Several micro:bits are plugged in: ${paths}. Choose one in the app, or with microbit_connect, --port or MICROBIT_PORT.`,
    );
  }
  if (found) return found;
  throw new RobotError(
    'BOARD_NOT_FOUND',
    likely.length > 0
      ? `The micro:bit that was in use is gone, and ${paths} is another. Plug it in again, or choose the other in the app or with microbit_connect.`
      : 'No micro:bit is plugged in. Connect one with a USB cable that carries data. MICROBIT_PORT=sim needs none.',
  );
}

/** The open boards, and which of them each client has. */
export class Boards {
  readonly simulator: SimulatedBoard;
  readonly binding = new Binding({
    variable: 'MICROBIT_PORT',
    parse: parseAddress,
    isSimulated: ({ kind }) => kind === 'sim',
  });
  /** A damaged file is left alone, and then nothing is remembered. */
  readonly #settings: DeviceSettings<'microbit'>;
  readonly #open = new Map<string, Board>();
  readonly #opening = new Map<string, Promise<Board>>();
  #isClosed = false;

  constructor(
    private readonly services: HubServices,
    readonly wires: Wires,
  ) {
    this.simulator = new SimulatedBoard(services.clock);
    this.#settings = settingsOf(services.store, 'microbit');
  }

  get open(): Board[] {
    return [...this.#open.values()].filter(({ link }) => !link.broken.aborted);
  }

  addressOf(client: Client): Address {
    return this.binding.addressOf(client) ?? { kind: 'usb' };
  }

  /** A client that found its board by USB id stays with that board, on whichever port it comes back. */
  async of(client: Client): Promise<Board> {
    const address = this.addressOf(client);
    const board = await this.at(address);
    const isUnbound = address.kind === 'usb' && !address.serial && formatAddress(this.addressOf(client)) === 'usb';
    if (isUnbound) this.binding.bind(client, { address: { kind: 'usb', serial: board.serialNumber } });
    return board;
  }

  /** Gives a window that has no port yet the one that was last chosen. Without that board, any other will do. */
  async recall(client: Client): Promise<void> {
    await this.#settings.load();
    const saved = parseAddress(this.#settings.isReadable ? this.#settings.value.port : 'usb', 'port');
    const serial = saved.kind === 'usb' && saved.serial;
    if (serial && !(await this.wires.list()).some(({ serialNumber }) => serialNumber === serial)) return;
    if (!this.binding.addressOf(client)) this.binding.bind(client, { address: saved });
  }

  async remember(address: Address): Promise<void> {
    await this.#settings.load();
    if (this.#settings.isReadable) await this.#settings.update({ port: formatAddress(address) });
  }

  /** A listed board is known by its serial number, since its port can change with a replug. */
  async lasting(address: Address): Promise<Address | undefined> {
    if (address.kind !== 'serial') return undefined;
    const listed = (await this.wires.list()).find((port) => port.path === address.path && isLikelyMicrobit(port));
    return listed && (listed.serialNumber ? { kind: 'usb', serial: listed.serialNumber } : address);
  }

  async at(address: Address): Promise<Board> {
    const { port, openWire, serialNumber } = await this.#locate(address);
    const board = await this.#reach(port, openWire);
    return serialNumber ? Object.assign(board, { serialNumber }) : board;
  }

  /** The client's board if it is open. No port is opened for this, and none is looked for unless it has to be. */
  async openBoardOf(client: Client): Promise<Board | undefined> {
    const address = this.addressOf(client);
    const candidates = this.open.filter(({ isSimulated }) => isSimulated === (address.kind === 'sim'));
    const named = candidates.find(({ port }) => port === formatAddress(address));
    if (named || candidates.length === 0) return named;
    const { port } = await this.#locate(address);
    return candidates.find((board) => board.port === port);
  }

  async #locate(address: Address): Promise<{ port: string; openWire: () => Promise<Wire>; serialNumber?: string }> {
    switch (address.kind) {
      case 'sim':
        return { port: 'sim', openWire: async () => this.simulator.plugIn() };
      case 'tcp':
        return { port: formatAddress(address), openWire: () => this.wires.tcp(address.host, address.port) };
      case 'serial': {
        const port = await this.wires.resolve(address.path);
        return { port, openWire: () => this.wires.serial(port) };
      }
      case 'usb': {
        const known = this.open.find(({ serialNumber }) => serialNumber && serialNumber === address.serial);
        if (known) return { port: known.port, openWire: () => this.wires.serial(known.port) };
        const { path, serialNumber } = pick((await this.wires.list()).filter(isLikelyMicrobit), address.serial);
        return { ...(await this.#locate({ kind: 'serial', path })), serialNumber };
      }
    }
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    await Promise.allSettled(this.#opening.values());
    await Promise.all(this.open.map((board) => board.close('The hub is shutting down.')));
  }

  async #reach(port: string, openWire: () => Promise<Wire>): Promise<Board> {
    if (this.#isClosed) throw new RobotError('CANCELLED', 'The hub is shutting down.');
    const before = this.#open.get(port);
    if (before && !before.link.broken.aborted) return before;
    const open = async (): Promise<Board> => {
      // The system gives a port out again only once it has been closed.
      await before?.link.close('it broke');
      const board = new Board(port, await openWire(), this.services);
      this.#open.set(port, board);
      return board;
    };
    const opening = this.#opening.get(port) ?? open().finally(() => this.#opening.delete(port));
    this.#opening.set(port, opening);
    return opening;
  }
}
