import type { DeviceName } from '#shared/catalog';
import type { Device, DeviceLoaders, HubServices } from './device';

/** The devices of a hub, each loaded by the first call that needs it. One that failed is tried again by the next. */
export class LoadedDevices {
  readonly byName = new Map<DeviceName, Device>();
  readonly #loading = new Map<DeviceName, Promise<Device>>();

  constructor(
    private readonly loaders: DeviceLoaders,
    private readonly services: HubServices,
  ) {}

  get ready(): Device[] {
    return [...this.byName.values()];
  }

  /** Those that are ready, and those on their way. */
  get names(): DeviceName[] {
    return [...this.#loading.keys()];
  }

  load(name: DeviceName): Promise<Device> {
    const loading =
      this.#loading.get(name) ??
      this.loaders[name](this.services).then(
        (device) => {
          this.byName.set(name, device);
          return device;
        },
        (error: unknown) => {
          this.#loading.delete(name);
          throw error;
        },
      );
    this.#loading.set(name, loading);
    return loading;
  }

  /** If the device is ready, `work` begins before this returns. */
  async use<T>(name: DeviceName, work: (device: Device) => Promise<T>): Promise<T> {
    return work(this.byName.get(name) ?? (await this.load(name)));
  }
}
