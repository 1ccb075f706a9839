import { createHash } from 'node:crypto';
import * as z from 'zod';
import { formatError, RobotError } from '#shared/errors';
import { readDocument, writeDocument } from '#main/platform/document';
import { Mutex } from '#main/platform/mutex';
import type { Store } from '#main/platform/store';

const FILE = 'ev3-hosts.json';
const knownHost = z.object({ address: z.string(), user: z.string(), fingerprint: z.string() });
type KnownHost = z.output<typeof knownHost>;
/** The one last used comes first. */
const FORMAT = { version: 1, schema: z.object({ hosts: z.array(knownHost).default([]) }) };

/** As `ssh-keygen -l` prints it. */
export function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}

/** Trust on first use. The file is read for every connection, so that a person's edit counts at once. */
export class HostKeys {
  readonly #access = new Mutex();
  /** By address, the keys that this hub has accepted and that the file may not be able to tell. */
  readonly #accepted = new Map<string, { fingerprint: string; isStored: boolean }>();

  constructor(private readonly store: Store) {}

  async list(): Promise<KnownHost[]> {
    return (await readDocument(this.store, FILE, FORMAT))?.hosts ?? [];
  }

  /** Throws if the file is damaged and this hub has not met that brick, since then any key would pass. */
  async fingerprintAt(address: string): Promise<string | undefined> {
    const accepted = this.#accepted.get(address);
    try {
      const stored = (await this.list()).find((host) => host.address === address)?.fingerprint;
      return stored ?? (accepted?.isStored ? undefined : accepted?.fingerprint);
    } catch (error) {
      if (accepted) return accepted.fingerprint;
      throw error;
    }
  }

  /** A disk that refuses fails no login, and so no stop. The key then counts for as long as this hub lasts. */
  async remember(host: KnownHost): Promise<void> {
    const accepted = { fingerprint: host.fingerprint, isStored: false };
    this.#accepted.set(host.address, accepted);
    await this.#replace(host.address, [host]).then(
      () => (accepted.isStored = true),
      (error: unknown) => console.error(formatError(error)),
    );
  }

  async forget(address: string): Promise<void> {
    await this.#replace(address, []);
    this.#accepted.delete(address);
  }

  refusal(address: string, known: string, found: string): RobotError {
    return new RobotError(
      'HOST_KEY_CHANGED',
      `${address} has the host key ${found}, but had ${known}, so no login was sent. It may be another computer. If the brick or its SD card was changed, the person can trust the new key in the app's EV3 panel, or remove its entry from ${this.store.locate(FILE)}.`,
    );
  }

  #replace(address: string, entries: KnownHost[]): Promise<void> {
    return this.#access.run(async () => {
      const before = await this.list();
      const hosts = [...entries, ...before.filter((host) => host.address !== address)];
      if (JSON.stringify(hosts) !== JSON.stringify(before)) await writeDocument(this.store, FILE, FORMAT, { hosts });
    });
  }
}
