// The usb package's API over a simulated brick, with the failures and the texts of the real one.
import { SimulatedBrick } from '#main/devices/nxt/simulator/simulated-brick';
import { Inbox } from '#main/devices/nxt/transports/inbox';
import type { UsbBus, UsbDevice } from '#main/devices/nxt/transports/usb';
import { sleep, type Clock } from '#main/platform/clock';

export class FakeUsbDevice implements UsbDevice {
  vendorId = 0x0694;
  productId = 0x0002;
  readonly brick: SimulatedBrick;
  /** The text with which a step fails. */
  readonly failures: { serialNumber?: string; open?: string; claimInterface?: string; transferIn?: string } = {};
  readonly calls: string[] = [];
  isPlugged = true;
  isClaimed = false;
  /** Swallows requests until it is reset. */
  isWedged = false;
  activeConfiguration = 1;
  /** Added to the next reply. It stays in the brick meanwhile, whoever reads next. */
  nextDelayMs = 0;
  readonly #replies: Inbox;
  readonly #busy = new Set<number>();
  #lastReplyAt = 0;

  constructor(
    private readonly clock: Clock,
    name: string,
    private readonly lastAddressByte: number,
  ) {
    this.#replies = new Inbox(clock);
    this.brick = new SimulatedBrick('open', clock.now());
    this.brick.name = name;
    this.brick.address.splice(0, 6, 0x00, 0x16, 0x53, 0, 0, lastAddressByte);
  }

  get serialNumber(): string {
    if (this.failures.serialNumber) throw new Error(this.failures.serialNumber);
    return `0016530000${this.lastAddressByte.toString(16).padStart(2, '0')}`;
  }

  get configuration(): { configurationValue: number } {
    if (this.activeConfiguration === 0) throw new Error('configuration error: device is not configured');
    return { configurationValue: this.activeConfiguration };
  }

  async open(): Promise<void> {
    if (this.failures.open) throw new Error(this.failures.open);
  }

  /** Leaves the interface claimed, as the real one does. */
  async close(): Promise<void> {
    this.calls.push('close');
  }

  async reset(): Promise<void> {
    this.calls.push('reset');
    this.isWedged = false;
  }

  async selectConfiguration(value: number): Promise<void> {
    this.calls.push('selectConfiguration');
    this.activeConfiguration = value;
  }

  async claimInterface(): Promise<void> {
    const failure = this.isClaimed
      ? 'claimInterface error: interface is busy (errno 16)'
      : this.failures.claimInterface;
    if (failure) throw new Error(failure);
    this.isClaimed = true;
  }

  async releaseInterface(): Promise<void> {
    this.isClaimed = false;
  }

  nativeTransferOut(endpoint: number, _timeoutMs: number, data: Uint8Array): Promise<number> {
    return this.#transfer('transferOut', endpoint === 1 ? endpoint : 0, async () => {
      await sleep(this.clock, 0.1);
      const { reply, doneAt } = this.isWedged ? { doneAt: 0 } : this.brick.receive(Buffer.from(data), this.clock.now());
      if (reply) {
        this.#lastReplyAt = Math.max(this.#lastReplyAt, doneAt + this.nextDelayMs);
        this.nextDelayMs = 0;
        this.clock.after(this.#lastReplyAt - this.clock.now(), () => this.#replies.push(reply));
      }
      return data.length;
    });
  }

  nativeTransferIn(endpoint: number, timeoutMs: number): Promise<Uint8Array> {
    return this.#transfer('transferIn', endpoint === 2 ? endpoint : 0, async () => {
      if (!Number.isInteger(timeoutMs)) throw new Error('the timeout must be a u32');
      const failure = this.failures.transferIn;
      this.failures.transferIn = undefined;
      const reply = failure ? undefined : await this.#replies.read(timeoutMs);
      if (!reply) throw new Error(`transferIn error: ${failure ?? 'Cancelled'}`);
      return Uint8Array.from(reply);
    });
  }

  async #transfer<T>(name: string, endpoint: number, work: () => Promise<T>): Promise<T> {
    if (!this.isPlugged) throw new Error(`${name} error: Disconnected`);
    if (endpoint === 0 || !this.isClaimed || this.#busy.has(endpoint))
      throw new Error(`${name} error: endpoint not found`);
    this.#busy.add(endpoint);
    return work().finally(() => this.#busy.delete(endpoint));
  }
}

export function fakeBus(devices: FakeUsbDevice[]): UsbBus {
  return { getDevices: async () => devices.filter(({ isPlugged }) => isPlugged) };
}
