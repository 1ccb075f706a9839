import type { SiemensNxView } from '#shared/add-ons/siemens-nx';
import type { AddOnDevice, HubServices } from '#main/hub/device';

export function createSiemensNx(_services: HubServices): AddOnDevice<SiemensNxView> {
  throw new Error('Not implemented');
}
