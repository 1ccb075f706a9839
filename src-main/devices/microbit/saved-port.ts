import * as z from 'zod';
import { formatAddress, parseAddress, type Address } from '#shared/microbit/address';
import { Document } from '#main/platform/document';
import type { Store } from '#main/platform/store';

const schema = z.looseObject({
  port: z
    .string()
    .transform((text) => formatAddress(parseAddress(text, 'port')))
    .default('usb'),
});

/** The port that was last chosen in the window. A damaged file is left alone, and then nothing is remembered. */
export class SavedPort {
  readonly #document: Document<typeof schema>;

  constructor(store: Store) {
    this.#document = new Document(store, 'microbit.json', { version: 1, schema, mayBeBlank: true });
  }

  async read(): Promise<Address> {
    await this.#document.load();
    return parseAddress(this.#document.isReadable ? this.#document.value.port : 'usb', 'port');
  }

  async save(address: Address): Promise<void> {
    await this.#document.load();
    if (this.#document.isReadable) await this.#document.update({ port: formatAddress(address) });
  }
}
