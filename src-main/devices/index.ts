import type { Device, HubServices } from '#main/hub/device';
import type { DeviceName } from '#shared/tools/catalog';

/** Each device is loaded by the first call that needs it. */
export const DEVICES = {
  nxt: async (services: HubServices) => (await import('./nxt')).NxtDevice.create(services),
  behaviors: async (services: HubServices) => new (await import('#main/behaviors')).Behaviors(services),
  ev3: async (services: HubServices) => (await import('./ev3')).createEv3(services),
  microbit: async (services: HubServices) => (await import('./microbit')).createMicrobit(services),
  networktables: async (services: HubServices) => (await import('./networktables')).createNetworkTables(services),
  'siemens-nx': async (services: HubServices) => (await import('./siemens-nx')).createSiemensNx(services),
} satisfies Record<DeviceName, (services: HubServices) => Promise<Device>>;

export type DeviceLoaders = typeof DEVICES;
