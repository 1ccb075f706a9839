import type { MicrobitView } from '#shared/add-ons/microbit';
import type { AddOnDevice, HubServices } from '#main/hub/device';

export function createMicrobit(_services: HubServices): AddOnDevice<MicrobitView> {
  throw new Error('Not implemented');
}
