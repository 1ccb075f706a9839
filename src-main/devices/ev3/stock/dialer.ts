// Finds and opens bricks that run LEGO's firmware.
import { formatWire, type WireAddress } from '#shared/addresses';
import { toErrorData, type ErrorData, type RobotError } from '#shared/errors';
import type { HubServices } from '#main/hub/device';
import { openSerialPort, openSocket, type OpeningAdvice } from '#main/platform/byte-streams';
import { Mutex } from '#main/platform/mutex';
import { listSerialPorts } from '#main/platform/serial';
import { StockSession } from './session';
import { chooseUsbBrick, findUsbBricks, loadUsb, openUsb, type Usb } from './usb';
import { streamWire, type Wire } from './wire';

/** Windows puts the remote address in a port's id, and LEGO's start with 001653. macOS names a port after the brick. */
const LIKELY_BRICK = /^BTHENUM.*001653[0-9A-F]{6}|^\/dev\/rfcomm|^\/dev\/tty\.(EV3|.*-SerialPort)/i;
const ADVICE: OpeningAdvice = {
  notFound: {
    code: 'BRICK_NOT_FOUND',
    advice:
      "Switch the brick on, with Bluetooth on and iPhone/iPad/iPod off. Pair it in the system's settings, and use its outgoing port.",
  },
  inUse: { code: 'BRICK_IN_USE', advice: 'Close that program.' },
  variable: 'EV3_CONNECTION',
};

/** Every way to such a brick. */
export interface StockWays {
  usb: () => Promise<Usb>;
  serial: (path: string) => Promise<Wire>;
  tcp: (host: string, port: number) => Promise<Wire>;
  listSerial: () => Promise<{ path: string; pnpId?: string }[]>;
}

export const REAL_WAYS: StockWays = {
  usb: loadUsb,
  serial: async (path) => streamWire(await openSerialPort(path, ADVICE)),
  tcp: async (host, port) => streamWire(await openSocket(host, port, ADVICE)),
  listSerial: listSerialPorts,
};

type OnLost = (error: RobotError) => void;

export class StockDialer {
  /** By path. `usb` and `usb:<serial>` can be one brick, whose replies two sessions would both hear. */
  readonly #onUsb = new Map<string, { session: StockSession; listeners: OnLost[] }>();
  readonly #sessions = new Set<StockSession>();
  readonly #usbTurns = new Mutex();

  constructor(
    private readonly services: Pick<HubServices, 'clock' | 'pressStop'>,
    private readonly ways: StockWays,
  ) {}

  /** It opens none, since a Bluetooth port can take many seconds. `problem` is why there is none on USB. */
  async find(): Promise<{ usb: string[]; serial: string[]; problem?: ErrorData }> {
    const ports = await this.ways.listSerial().catch(() => []);
    const serial = ports
      .filter(({ path, pnpId = '' }) => LIKELY_BRICK.test(path) || LIKELY_BRICK.test(pnpId))
      .map(({ path }) => formatWire({ kind: 'serial', path }));
    return findUsbBricks(this.ways.usb).then(
      ({ bricks }) => ({ usb: bricks.map((brick) => formatWire({ kind: 'usb', serial: brick.serial })), serial }),
      (error: unknown) => ({ usb: [], serial, problem: toErrorData(error) }),
    );
  }

  async open(address: WireAddress, onLost: OnLost): Promise<StockSession> {
    if (address.kind === 'usb') return this.#usbTurns.run(() => this.#openUsb(address, onLost));
    const wire = await (address.kind === 'tcp'
      ? this.ways.tcp(address.host, address.port)
      : this.ways.serial(address.path));
    return this.#greet(wire, address, onLost);
  }

  async #openUsb(address: WireAddress & { kind: 'usb' }, onLost: OnLost): Promise<StockSession> {
    const { usb, bricks } = await findUsbBricks(this.ways.usb);
    const brick = chooseUsbBrick(bricks, address.serial);
    const known = this.#onUsb.get(brick.path);
    if (known?.session.isOpen) {
      known.listeners.push(onLost);
      return known.session.share();
    }
    const listeners = [onLost];
    const tellAll: OnLost = (error) => listeners.forEach((listener) => listener(error));
    const session = await this.#greet(await openUsb(usb, brick), address, tellAll);
    this.#onUsb.set(brick.path, { session, listeners });
    return session;
  }

  #greet(wire: Wire, address: WireAddress, onLost: OnLost): Promise<StockSession> {
    const { services } = this;
    const onButton = (name: string): void => services.pressStop(`${name}'s button`);
    return StockSession.open(wire, {
      clock: services.clock,
      address: formatWire(address),
      onLost,
      onButton,
      sessions: this.#sessions,
    });
  }
}
