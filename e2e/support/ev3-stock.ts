// The simulator of LEGO's firmware, behind a HID library or a TCP port.
import { EventEmitter, once } from 'node:events';
import { createServer, type AddressInfo, type Socket } from 'node:net';
import { RobotError } from '#shared/errors';
import { LOADERS } from '#main/devices';
import { createDevice } from '#main/devices/ev3/device';
import { REAL_WAYS } from '#main/devices/ev3/stock/dialer';
import { LARGEST_PACKET, PacketReader } from '#main/devices/ev3/stock/protocol/packets';
import { SimulatedStockEv3 } from '#main/devices/ev3/stock/simulator/brick';
import type { HidDevice, Usb } from '#main/devices/ev3/stock/usb';
import type { Wire } from '#main/devices/ev3/stock/wire';
import type { DeviceLoaders } from '#main/hub/device';
import { realClock, sleep } from '#main/platform/clock';
import { Mutex } from '#main/platform/mutex';

export const STOCK_ENV = { EV3_DRY_RUN: '0', EV3_CONNECTION: 'usb' };
export const PROGRAM = Buffer.from('LEGO and then byte code');

export class FakeHid implements Usb {
  /** What is on USB and is no HID device. */
  others: Awaited<ReturnType<Usb['listAll']>> = [];
  refusal: 'forbidden' | 'busy' | undefined;
  reportBytes = LARGEST_PACKET;
  /** Whether a packet gets as far as the brick. */
  passes: (packet: Buffer) => boolean = () => true;
  readonly sent: Buffer[] = [];
  readonly open = new Set<EventEmitter>();
  /** What a serial port leads to. */
  bluetooth: () => Promise<Wire> = () => Promise.reject(new RobotError('BRICK_NOT_FOUND', 'It is out of range.'));
  readonly devices: DeviceLoaders = {
    ...LOADERS,
    ev3: async (services) =>
      createDevice(services, undefined, undefined, {
        ...REAL_WAYS,
        usb: async () => this,
        serial: () => this.bluetooth(),
        listSerial: async () => [],
      }),
  };

  constructor(
    public bricks: SimulatedStockEv3[],
    private readonly delayMs = 2,
  ) {}

  async listHid(): ReturnType<Usb['listHid']> {
    return this.bricks.map(({ serial }) => ({
      vendorId: 0x694,
      productId: 5,
      path: serial,
      serialNumber: serial.toLowerCase(),
    }));
  }

  async listAll(): ReturnType<Usb['listAll']> {
    return this.others;
  }

  async isForbidden(): Promise<boolean> {
    return this.refusal === 'forbidden';
  }

  async openHid(path: string): Promise<HidDevice> {
    const wire = this.bricks.find(({ serial }) => serial === path)?.connect(this.delayMs);
    if (!wire || this.refusal) throw new Error(`cannot open device with path ${path}`);
    const device = new EventEmitter();
    this.open.add(device);
    wire.listen({
      onPacket: (packet) => this.open.has(device) && device.emit('data', Buffer.concat([packet], this.reportBytes)),
      onBroken() {},
    });
    return Object.assign(device, {
      write: async (report: Buffer) => {
        if (report[0] !== 0) throw new Error('The device has no such report id');
        const packet = report.subarray(1);
        this.sent.push(packet);
        if (this.open.has(device) && this.passes(packet)) wire.send(packet);
        return report.length;
      },
      close: async () => void this.open.delete(device),
    });
  }

  pullCable(): void {
    this.bricks = [];
    for (const device of this.open) device.emit('error', new Error('could not read from HID device'));
  }
}

export interface ServedBrick {
  brick: SimulatedStockEv3;
  port: number;
  env: typeof STOCK_ENV;
  /** Emits `packet` after the brick has run one. */
  events: EventEmitter;
  cut: () => void;
  close: () => Promise<void>;
}

/** In real time, on loopback, with Bluetooth's framing. Each command keeps the brick for `replyMs`. */
export async function serveStockEv3(replyMs = 0): Promise<ServedBrick> {
  const [brick, events, sockets] = [new SimulatedStockEv3(realClock), new EventEmitter(), new Set<Socket>()];
  const turns = new Mutex();
  const server = createServer({ noDelay: true }, (socket) => {
    const reader = new PacketReader();
    sockets.add(socket);
    socket.on('error', () => {}).on('close', () => sockets.delete(socket));
    socket.on('data', (chunk) => {
      for (const packet of reader.push(chunk))
        void turns.run(async () => {
          const isOver = replyMs > 0 ? sleep(realClock, replyMs) : Promise.resolve();
          brick.receive(packet, (reply) => void isOver.then(() => socket.write(reply)));
          events.emit('packet', packet);
          await isOver;
        });
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  const cut = (): void => sockets.forEach((socket) => socket.destroy());
  return {
    brick,
    port,
    env: { ...STOCK_ENV, EV3_CONNECTION: `tcp://127.0.0.1:${port}` },
    events,
    cut,
    async close() {
      cut();
      await once(server.close(), 'close');
    },
  };
}
