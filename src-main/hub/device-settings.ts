import { MANIFESTS, type DeviceName, type ManifestOf } from '#shared/catalog';
import { Document, type Format } from '#main/platform/document';
import { deviceSettingsFile } from '#main/platform/home';
import type { Store } from '#main/platform/store';

type WithSettings = { [Name in DeviceName]: ManifestOf<Name> extends { settings: object } ? Name : never }[DeviceName];
type SchemaOf<Name extends WithSettings> = ManifestOf<Name>['settings']['schema'];
export type DeviceSettings<Name extends WithSettings> = Document<SchemaOf<Name>>;

/** The settings that a manifest declares. Each device has a file of its own, so that damage to one locks no other. */
export function settingsOf<Name extends WithSettings>(store: Store, name: Name): DeviceSettings<Name> {
  return new Document(store, deviceSettingsFile(name), MANIFESTS[name].settings as Format<never>) as never;
}
