import type { Ev3View } from '#shared/add-ons/ev3';
import type { AddOnDevice, HubServices } from '#main/hub/device';

export function createEv3(_services: HubServices): AddOnDevice<Ev3View> {
  throw new Error('Not implemented');
}
