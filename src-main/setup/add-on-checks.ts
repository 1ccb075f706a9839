import { MANIFESTS, type DeviceName } from '#shared/catalog';
import { formatError } from '#shared/errors';
import type { DeviceCheck } from '#shared/setup/doctor';
import { HubClient } from '#main/client/hub-client';
import { clientSideOf } from '#main/devices/client-sides';
import type { Machine } from './machine';

export async function checkAddOns(devices: DeviceName[], machine: Machine): Promise<DeviceCheck[]> {
  const hub = new HubClient({ name: () => 'doctor', role: 'host', env: machine.env });
  const check = async (device: DeviceName): Promise<DeviceCheck[]> => {
    try {
      const found = await (await clientSideOf(device)).check?.(hub.call, machine);
      return found ? [{ device, ...found }] : [];
    } catch (error) {
      return [
        { device, status: 'failed', title: `${MANIFESTS[device].label} cannot be used`, next: formatError(error) },
      ];
    }
  };
  return (await Promise.all(devices.map(check)).finally(() => hub.disconnect())).flat();
}
