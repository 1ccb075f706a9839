import { setTimeout } from 'node:timers/promises';
import type { ToolOutput } from '#shared/catalog';
import { LISTING } from '#shared/catalog/listing';
import { hasCode, invalidArgument, messageOf, RobotError, CallerCancelled } from '#shared/errors';
import { HUB_PROTOCOL, LONGEST_REQUEST } from '#shared/hub-protocol';
import type { ClientIdentity, ClientMemory, HubMethod, HubParams, HubResults, HubStatus } from '#shared/hub-protocol';
import type { LiveFrame } from '#shared/live-state';
import { assertPlainJson } from '#shared/plain-json';
import { VERSION } from '#shared/product';
import { clientSideOf, type CallTool } from '#main/devices/client-sides';
import { Latch, spareStoreOf } from '#main/hub/latch';
import { findHub, type FoundHub } from '#main/hub/socket/endpoint';
import { realClock, within } from '#main/platform/clock';
import { homeFolder } from '#main/platform/home';
import { diskStore } from '#main/platform/store';
import { HubConnection, NotStarted } from './connection';
import { NoHub, type RequestOptions } from './request-options';
import { fallsSilent, type Contact } from './silence';
import { spawnHub } from './spawn-hub';

const CONNECT_TIMEOUT_MS = 15_000;
const POLL_MS = 15;
/** After a retirement, whoever asked for it gets this long to start the next hub. */
const SUCCESSOR_GRACE_MS = 1500;
const UNDERSTOOD_BY_EVERY_VERSION: readonly HubMethod[] = ['stop', 'status', 'retire', 'shutdown'];

export interface HubClientOptions {
  name: () => string;
  role: ClientIdentity['role'];
  env?: NodeJS.ProcessEnv;
  devices?: ClientIdentity['devices'];
  tools?: ClientIdentity['tools'];
  /** Brings a hub up when there is none. By default a windowless one. */
  startHub?: (home: string) => Promise<void>;
  /** Whether a windowless hub is asked to make way as soon as it is idle. */
  replacesWindowless?: boolean;
  onLive?: (frame: LiveFrame) => void;
}

interface Greeted {
  connection: HubConnection;
  status: HubStatus;
}

const noAnswer = (pid: number | undefined): RobotError =>
  new RobotError(
    'HUB_UNAVAILABLE',
    `The hub${pid === undefined ? '' : ` (process ${pid})`} does not answer. End that process, and try again.`,
  );

const isOlder = (version: string): boolean => version.localeCompare(VERSION, 'en', { numeric: true }) < 0;

export async function deviceVariables(env: NodeJS.ProcessEnv): Promise<Record<string, string>> {
  const sides = await Promise.all(LISTING.devices.map(({ name }) => clientSideOf(name)));
  const variables = sides.flatMap((side) => Object.entries(side.variables(env)));
  return Object.fromEntries(variables.flatMap(([name, value]) => (value ? [[name, value]] : [])));
}

/** A lasting way to whichever hub is running. It reconnects by itself, and never repeats what may have run. */
export class HubClient {
  readonly #home: string;
  readonly #env: Promise<Record<string, string>>;
  #memory: ClientMemory = {};
  #current: Greeted | undefined;
  /** The hub that is being reached for, or the latest that was. */
  #contact: Contact | undefined;
  #connecting: Promise<Greeted> | undefined;
  #mayStartHub = true;
  #hasAskedToRetire = false;
  #epoch = 0;

  constructor(private readonly options: HubClientOptions) {
    this.#home = homeFolder(options.env);
    this.#env = deviceVariables({ ...(options.env ?? process.env) });
  }

  async request<Method extends HubMethod>(
    method: Method,
    params: HubParams<Method>,
    options: RequestOptions = {},
  ): Promise<HubResults[Method]> {
    const call = method === 'call' ? (params as HubParams<'call'>) : undefined;
    assertPlainJson(call?.args);
    if (JSON.stringify(params).length > LONGEST_REQUEST)
      throw invalidArgument(`The arguments are longer than ${LONGEST_REQUEST} characters. Send less.`);
    const isStop = method === 'stop' || LISTING.tools[call?.tool ?? '']?.stops !== undefined;
    return isStop ? this.#requestStop(method, params, options) : this.#send(method, params, options);
  }

  readonly call: CallTool = async (tool, args) =>
    (await this.request('call', { tool, args })) as ToolOutput<typeof tool>;

  /** Connects only if a hub is running already, and leaves it as it is. */
  async attach(): Promise<HubStatus | undefined> {
    const found = await findHub(this.#home);
    this.#current = found && (await this.#greet(found));
    return this.#current?.status;
  }

  /** Settles when the present connection ends. */
  get disconnected(): Promise<void> {
    return this.#current?.connection.closed ?? Promise.resolve();
  }

  /** The hub stops this client's motors. A later request connects again, to the same brick. */
  disconnect(): void {
    this.#epoch++;
    this.#current?.connection.close();
  }

  async #send<Method extends HubMethod>(
    method: Method,
    params: HubParams<Method>,
    options: RequestOptions,
  ): Promise<HubResults[Method]> {
    const epoch = this.#epoch;
    for (;;) {
      const { connection, status } = this.#current?.connection.isOpen
        ? this.#current
        : await this.#connect(!options.startsNoHub);
      if (options.signal?.aborted || epoch !== this.#epoch) throw new CallerCancelled();
      if (status.protocol !== HUB_PROTOCOL && !UNDERSTOOD_BY_EVERY_VERSION.includes(method)) {
        throw new RobotError(
          'HUB_UNAVAILABLE',
          `The running hub is version ${status.version}, and this is ${VERSION}. Let it finish, or quit the app, and try again.`,
        );
      }
      try {
        return await connection.request(method, params, options);
      } catch (error) {
        if (!(error instanceof NotStarted)) throw error;
      }
    }
  }

  /** A stop may take long to confirm, so it is the hub's silence that is timed. It is safe to repeat with the next hub. */
  async #requestStop<Method extends HubMethod>(
    method: Method,
    params: HubParams<Method>,
    options: RequestOptions,
  ): Promise<HubResults[Method]> {
    const epoch = this.#epoch;
    const send = (): Promise<HubResults[Method]> => this.#send(method, params, options);
    const isHubLost = (error: unknown): boolean =>
      hasCode(error, 'DISCONNECTED') && !this.#current?.connection.isOpen && epoch === this.#epoch;
    const answer = send().catch((error: unknown) => (isHubLost(error) ? send() : Promise.reject(error)));
    try {
      if (await fallsSilent(answer, () => this.#contact)) throw this.#giveUp(method, params);
      return await answer;
    } catch (error) {
      const isDevicesAnswer = this.#current?.connection.isOpen && !hasCode(error, 'HUB_UNAVAILABLE');
      if (isDevicesAnswer || hasCode(error, 'CANCELLED')) throw error;
      const latched = method === 'stop' && (await this.#latchWithoutHub()) ? ' STOP is latched for the next hub.' : '';
      throw new RobotError(
        'STOP_UNCONFIRMED',
        `The stop is unconfirmed: if the robot moves, switch it off by hand. ${messageOf(error)}${latched}`,
      );
    }
  }

  /** Leaves the stop where a hub that wakes up finds it. */
  #giveUp<Method extends HubMethod>(method: Method, params: HubParams<Method>): RobotError {
    const contact = this.#contact instanceof HubConnection ? this.#contact : undefined;
    const error = noAnswer(contact?.pid);
    if (contact && contact !== this.#current?.connection) {
      contact.request(method, params).catch(() => {});
      contact.abandon(error);
    }
    return error;
  }

  /** Or ending a frozen hub would let hosts move again. */
  #latchWithoutHub(): Promise<boolean> {
    return new Latch(diskStore(this.#home), spareStoreOf(this.#home)).set().then(
      () => true,
      () => false,
    );
  }

  async #findHub(): Promise<FoundHub | undefined> {
    // On Windows, connecting to a frozen hub's pipe can itself hang.
    this.#contact = { isOpen: true, heardAt: performance.now() };
    return findHub(this.#home).finally(() => (this.#contact = undefined));
  }

  #connect(mayStartHub: boolean): Promise<Greeted> {
    this.#mayStartHub = mayStartHub || (this.#connecting !== undefined && this.#mayStartHub);
    return (this.#connecting ??= this.#findOrStart()
      .then((greeted) => (this.#current = greeted))
      .finally(() => (this.#connecting = undefined)));
  }

  async #findOrStart(): Promise<Greeted> {
    const start = performance.now();
    const isAnothersTurn = this.#current?.connection.hasRetired && !this.#hasAskedToRetire;
    const starting: { isUnderWay: boolean; failure?: unknown } = { isUnderWay: false };
    while (performance.now() - start < CONNECT_TIMEOUT_MS) {
      const found = await this.#findHub();
      const greeted = found && (await this.#greet(found));
      if (greeted && (await this.#settleOn(greeted))) return greeted;
      if (starting.failure) throw starting.failure;
      if (!found && !this.#mayStartHub) throw new NoHub();
      if (!found && !starting.isUnderWay && !(isAnothersTurn && performance.now() - start < SUCCESSOR_GRACE_MS)) {
        starting.isUnderWay = true;
        const startHub = async (): Promise<void> => (this.options.startHub ?? spawnHub)(this.#home);
        startHub().then(
          () => (starting.isUnderWay = false),
          (error: unknown) => (starting.failure = error),
        );
      }
      await setTimeout(POLL_MS);
    }
    throw new RobotError(
      'HUB_UNAVAILABLE',
      `No hub came up in ${this.#home} within ${CONNECT_TIMEOUT_MS / 1000} s. Try again.`,
    );
  }

  /** Undefined if the hub is on its way out. */
  async #greet({ socket, endpoint }: FoundHub): Promise<Greeted | undefined> {
    const { name, role, devices, tools, onLive } = this.options;
    const connection = new HubConnection(socket, endpoint.pid, (notice) => {
      if (notice.type === 'memory') this.#memory = notice.memory;
      else if (notice.type === 'live') onLive?.(notice.frame);
    });
    this.#contact = connection;
    const hello = {
      token: endpoint.token,
      name: name().slice(0, 100),
      role,
      devices,
      tools,
      env: await this.#env,
      memory: this.#memory,
    };
    try {
      const status = await within(realClock, CONNECT_TIMEOUT_MS / 2, connection.request('hello', hello));
      if (status) return { connection, status };
      throw noAnswer(endpoint.pid);
    } catch (error) {
      connection.close();
      if (error instanceof NotStarted || hasCode(error, 'DISCONNECTED')) return undefined;
      throw error;
    }
  }

  /** Asks a hub that should make way to do so. A busy one serves this client until it is idle. */
  async #settleOn({ connection, status }: Greeted): Promise<boolean> {
    const isOutdated = status.protocol !== HUB_PROTOCOL || isOlder(status.version);
    this.#hasAskedToRetire = status.kind === 'windowless' && (isOutdated || this.options.replacesWindowless === true);
    if (!this.#hasAskedToRetire) return true;
    await connection.request('retire', {}).catch(() => {});
    if (!status.busy) await within(realClock, SUCCESSOR_GRACE_MS, connection.closed);
    return connection.isOpen;
  }
}
