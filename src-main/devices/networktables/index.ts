import type { NetworkTablesView } from '#shared/add-ons/networktables';
import type { AddOnDevice, HubServices } from '#main/hub/device';

export function createNetworkTables(_services: HubServices): AddOnDevice<NetworkTablesView> {
  throw new Error('Not implemented');
}
