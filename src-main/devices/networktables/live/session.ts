import { isDeepStrictEqual } from 'node:util';
import { NT_LIMITS } from '#shared/devices/networktables/limits';
import type { FrcRobotState } from '#shared/devices/networktables/view';
import { RobotError } from '#shared/errors';
import { NtClient } from '../client/client';
import { addressesOf, type Target } from '../client/target';
import { borrowDemo } from '../demo/robot';
import { CONTROL_WORDS, readControlWord } from '../values/robot-state';

/** One robot loop. */
export const EVERY_CHANGE = { all: true, periodic: 0.02 };
const FIRST_READ_MS = 1000;
const LONGEST_WAIT_MS = 5000;

/** One caller's link, and which topics it keeps fresh. */
export class NtSession {
  /** Whether this link has written to anything. */
  hasWritten = false;
  readonly #followedSince = new Map<string, number>();
  readonly #followedPrefixes = new Set<string>();
  #charted = { names: [] as string[], unsubscribe: (): void => {} };
  #upSince = 0;
  #listsMeta = false;
  #witness: NtClient | undefined;

  private constructor(
    readonly target: Target,
    readonly client: NtClient,
    private readonly identity: string,
    private readonly onClose: () => void,
  ) {
    client.on('up', () => (this.#upSince = performance.now()));
    client.subscribe([''], { prefix: true, topicsonly: true });
    client.subscribe(CONTROL_WORDS, EVERY_CHANGE);
  }

  static async open(target: Target, identity: string): Promise<NtSession> {
    if (target.kind !== 'demo')
      return new NtSession(target, new NtClient(addressesOf(target), identity), identity, () => {});
    const { address, giveBack } = await borrowDemo();
    return new NtSession(target, new NtClient([address], identity), identity, giveBack);
  }

  get isSimulated(): boolean {
    return this.target.kind === 'demo';
  }

  get robot(): FrcRobotState | undefined {
    const words = CONTROL_WORDS.flatMap((name) => readControlWord(this.client.read(name)) ?? []);
    return words.find(({ isFieldAttached }) => isFieldAttached) ?? words[0];
  }

  /** A second connection to the same server, since a writer hears nothing of its own writes. */
  get witness(): NtClient {
    const { address } = this.client.link;
    return (this.#witness ??= new NtClient(address ? [address] : [], `${this.identity}-check`));
  }

  /** At the slow default rate, and for good: the server would not send a current value a second time. */
  follow(names: readonly string[], most: number = NT_LIMITS.topics): void {
    const fresh = [...new Set(names)].filter((name) => !this.#followedSince.has(name));
    if (this.#followedSince.size + fresh.length > most)
      throw new RobotError(
        'LIMIT_REACHED',
        `This link follows ${NT_LIMITS.topics} topics. Disconnect and connect again.`,
      );
    for (const name of fresh) this.#followedSince.set(name, performance.now());
    this.client.subscribe(fresh, {});
  }

  followPrefixes(prefixes: readonly string[]): void {
    const fresh = prefixes.filter((prefix) => !this.#followedPrefixes.has(prefix));
    for (const prefix of fresh) this.#followedPrefixes.add(prefix);
    this.client.subscribe(fresh, { prefix: true });
  }

  /** The topics on the chart come at the robot's own rate. */
  chart(names: string[]): void {
    if (isDeepStrictEqual(names, this.#charted.names)) return;
    const before = this.#charted;
    this.#charted = { names, unsubscribe: this.client.subscribe(names, { periodic: EVERY_CHANGE.periodic }) };
    this.follow(names, Infinity);
    before.unsubscribe();
  }

  /** Meta topics are only announced to those who ask. */
  async listMeta(signal: AbortSignal): Promise<void> {
    if (this.#listsMeta) return;
    this.#listsMeta = true;
    this.client.subscribe(['$'], { prefix: true, topicsonly: true });
    await this.client.until(() => this.client.topics.has('$clients'), FIRST_READ_MS, signal);
  }

  async untilSettled(signal?: AbortSignal): Promise<void> {
    const { client } = this;
    await client.until(() => client.isSettled || !client.isConnected, LONGEST_WAIT_MS, signal);
  }

  /** Waits for first values and their schemas. A topic that has none is waited for only once. */
  async untilKnown(names: readonly string[], signal?: AbortSignal): Promise<void> {
    const { client } = this;
    this.follow(names);
    const isKnown = (name: string): boolean => {
      const topic = client.topics.get(name);
      if (topic?.latest && !client.schemas.lacks(topic.type)) return true;
      const since = Math.max(this.#upSince, this.#followedSince.get(name) ?? 0);
      return performance.now() - since > FIRST_READ_MS && client.isSettled;
    };
    await client.until(() => !client.isConnected || names.every(isKnown), LONGEST_WAIT_MS, signal);
  }

  close(): void {
    this.#witness?.close();
    this.client.close();
    this.onClose();
  }
}
