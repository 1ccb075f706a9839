import type { AddOnName } from '#shared/add-ons';
import type { DeviceName } from '#shared/tools/catalog';
import type { DeviceLoaders } from '#main/devices';
import type { AddOnDevice, Device, HubServices } from './device';

type Loading = { [Name in DeviceName]?: ReturnType<DeviceLoaders[Name]> };
export type Loaded<Name extends DeviceName> = NonNullable<Loading[Name]>;

/** The devices of a hub, each loaded by the first call that needs it. One that failed is tried again by the next. */
export class LoadedDevices {
  readonly addOns = new Map<AddOnName, AddOnDevice>();
  readonly #loading: Loading = {};
  readonly #ready = new Map<DeviceName, Device>();

  constructor(
    private readonly loaders: DeviceLoaders,
    private readonly services: HubServices,
  ) {}

  get ready(): Device[] {
    return [...this.#ready.values()];
  }

  /** Those that are ready, and those on their way. */
  get names(): DeviceName[] {
    return Object.keys(this.#loading) as DeviceName[];
  }

  load<Name extends DeviceName>(name: Name): Loaded<Name> {
    return (this.#loading[name] ??= this.loaders[name](this.services).then(
      (device) => {
        this.#ready.set(name, device);
        if ('look' in device) this.addOns.set(name as AddOnName, device);
        return device;
      },
      (error: unknown) => {
        delete this.#loading[name];
        throw error;
      },
    ) as Loaded<Name>);
  }

  /** If the device is ready, `work` begins before this returns. */
  async use<T>(name: DeviceName, work: (device: Device) => Promise<T>): Promise<T> {
    return work(this.#ready.get(name) ?? (await this.load(name)));
  }
}
