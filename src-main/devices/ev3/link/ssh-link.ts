import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { promisify } from 'node:util';
import type { Client, ClientChannel } from 'ssh2';
import { formatAddress, type Login } from '#shared/devices/ev3/variables';
import { messageOf, RobotError } from '#shared/errors';
import type { Clock } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';
import type { HostKeys } from './host-keys';
import { LANES, type Lane, type Link, type Reply, type Step } from './link';
import { Shell } from './shell';
import { SPEAK_COMMAND } from './shell-script';
import { HANDSHAKE_MS, logIn } from './ssh-login';

const REPLY_MS: Record<Lane, number> = { stop: 5000, motion: 5000, query: 10_000, sound: 15_000 };
const SPEECH_MS = 120_000;
const KEPT_COMPLAINT = 300;
const SERIAL_NUMBER = { read: '/sys/class/board-info/board0/uevent', key: 'BOARD_INFO_SERIAL_NUM=' };
const BOOT_ID = '/proc/sys/kernel/random/boot_id';
const OWN_PROCESS = '/proc/self/stat';

export interface SshOptions {
  clock: Clock;
  hostKeys: HostKeys;
  /** Not after `close`. */
  onLost: (error: RobotError) => void;
}

/** One SSH connection, with a shell open for each lane. */
export class SshLink implements Link {
  readonly #shells = new Map<Lane, Shell>();
  readonly #underWay = new Set<(error: RobotError) => void>();
  identity: string | undefined;
  serialNumber: string | undefined;
  #ending: RobotError | undefined;
  /** sshd makes each channel's first process the leader of a group, which its programs join. */
  readonly #groups: { sound?: number; speech?: number } = {};

  private constructor(
    private readonly client: Client,
    private readonly address: string,
    private readonly options: SshOptions,
  ) {
    client.on('error', (error) => this.#lose(error.message));
    client.on('close', () => this.#lose('the connection closed'));
  }

  static async open(login: Login, options: SshOptions): Promise<SshLink> {
    const { client, fingerprint } = await logIn(login, options.hostKeys);
    const link = new SshLink(client, formatAddress(login), options);
    await link.#guard(HANDSHAKE_MS, () => Promise.all(LANES.map((lane) => link.#openShell(lane))));
    const { files } = await link.exchange('sound', [{ read: BOOT_ID }, { read: OWN_PROCESS }, SERIAL_NUMBER]);
    // The key alone is not enough: a class's bricks often run copies of one SD card.
    link.identity = `${fingerprint} ${files.get(BOOT_ID) ?? ''}`;
    link.serialNumber = files.get(SERIAL_NUMBER.read);
    link.#groups.sound = Number.parseInt(files.get(OWN_PROCESS) ?? '');
    return link;
  }

  get isOpen(): boolean {
    return this.#ending === undefined;
  }

  exchange(lane: Lane, steps: Step[]): Promise<Reply> {
    return this.#guard(REPLY_MS[lane], async () => {
      const shell = this.#shells.get(lane);
      if (!shell) throw new Error('its shell is not open');
      return shell.exchange(steps);
    });
  }

  async speak(text: string): Promise<void> {
    let complaint = '';
    const [code] = await this.#guard(SPEECH_MS, async () => {
      const channel = await this.#exec(`echo "speech=$$"; exec ${SPEAK_COMMAND}`);
      // A login script may print before and after.
      createInterface({ input: channel }).on('line', (line) => {
        const [, group] = /speech=(\d+)$/.exec(line) ?? [];
        if (group) this.#groups.speech = Number(group);
      });
      channel.stderr.on('data', (chunk: Buffer) => (complaint = (complaint + String(chunk)).slice(0, KEPT_COMPLAINT)));
      channel.end(`${text}\n`);
      return once(channel, 'close');
    }).finally(() => delete this.#groups.speech);
    if (code === 0) return;
    const cause = complaint.trim() || `exit code ${String(code)}`;
    throw new RobotError('BRICK_ERROR', `The EV3 could not speak (${cause}). It needs espeak and aplay.`);
  }

  async hush(): Promise<void> {
    const interrupt = this.#groups.speech ?? this.#groups.sound ?? NaN;
    if (interrupt > 1) await this.exchange('stop', [{ interrupt }]);
  }

  close(): void {
    this.#end(new RobotError('DISCONNECTED', `The connection to ${this.address} was closed. Call again to reconnect.`));
  }

  #exec(command: string): Promise<ClientChannel> {
    return promisify<string, ClientChannel>(this.client.exec.bind(this.client))(command);
  }

  async #openShell(lane: Lane): Promise<void> {
    const channel = await this.#exec('exec sh');
    channel.stderr.resume();
    const shell = new Shell(channel, (cause) => this.#lose(cause));
    this.#shells.set(lane, shell);
    await shell.exchange([]);
  }

  /** After a late or failed request nothing is known of its shell, so the whole link is given up. */
  #guard<T>(limitMs: number, work: () => Promise<T>): Promise<T> {
    if (this.#ending) return Promise.reject(this.#ending);
    const { promise, resolve, reject } = defer<T>();
    const cancel = this.options.clock.after(limitMs, () => this.#lose(`no reply in ${limitMs / 1000} s`));
    this.#underWay.add(reject);
    work().then(resolve, (error: unknown) => this.#lose(messageOf(error)));
    return promise.finally(() => {
      cancel();
      this.#underWay.delete(reject);
    });
  }

  #lose(cause: string): void {
    if (this.#ending) return;
    const error = new RobotError(
      'DISCONNECTED',
      `The link to the EV3 at ${this.address} broke (${cause}). The brick ends a move by itself. Call again to reconnect.`,
    );
    this.#end(error);
    this.options.onLost(error);
  }

  #end(error: RobotError): void {
    this.#ending ??= error;
    for (const reject of this.#underWay) reject(error);
    this.client.destroy();
  }
}
