import type { WebSocket } from 'ws';
import { messageOf } from '#shared/errors';
import { parseControls, type Control } from '../protocol/control';
import { CODES, decodeFrame, encodeFrame, PROTOCOLS, TIME_ID, type ValueMessage } from '../protocol/frames';
import { dial } from './dial';
import { formatAddress, type Address } from './target';

const TICK_MS = 200;
const TICKS_PER_SYNC = 5;
/** Counted in ticks, so that a pause of this thread is not taken for a dead link. */
const MOST_SILENT_TICKS = { v41: 5, v40: 15 };
const TICKS_TO_SYNC = 25;
/** Two clocks drift apart, so the fastest exchange is only the best for a while. */
const SYNC_LIFE_MICROS = 30e6;
const CLOSE_GRACE_MS = 500;

const localMicros = (): number => Math.round(performance.now() * 1000);

export interface LinkEvents {
  /** The clocks are in step, so anything may be sent. */
  up(): void;
  down(): void;
  controls(controls: Control[]): void;
  values(messages: ValueMessage[]): void;
  /** The server has handled all that was sent before a time message. */
  answered(): void;
}

/** A WebSocket to one server that comes back by itself, with time sync and keep-alive. */
export class Link {
  /** Where the server answered. A reconnection goes only there, so it never reaches another robot. */
  address: Address | undefined;
  lastHeardMicros = 0;
  readonly #problems = new Map<string, string>();
  #socket: WebSocket | undefined;
  #sync: { offset: number; roundTrip: number; at: number } | undefined;
  #lastAsked = 0;
  #lastAnswered = 0;
  #endDialing: () => void;
  #ticker: NodeJS.Timeout | undefined;

  constructor(
    addresses: readonly Address[],
    private readonly identity: string,
    private readonly events: LinkEvents,
  ) {
    this.#endDialing = this.#dial(addresses, false);
  }

  get isUp(): boolean {
    return this.#sync !== undefined;
  }

  get problem(): string {
    return [...this.#problems].map(([address, why]) => `${address}: ${why}`).join('; ') || 'no answer yet';
  }

  get roundTripMs(): number | undefined {
    return this.#sync && this.#sync.roundTrip / 1000;
  }

  get serverMicros(): number {
    return localMicros() + (this.#sync?.offset ?? 0);
  }

  sendControls(controls: Control[]): void {
    if (this.isUp && controls.length > 0) this.#socket?.send(JSON.stringify(controls));
  }

  sendValues(messages: ValueMessage[]): void {
    if (this.isUp && messages.length > 0) this.#socket?.send(encodeFrame(messages));
  }

  /** Sends a time message. Gives a test of whether the server has answered it, and so has handled all before it. */
  mark(): () => boolean {
    const asked = (this.#lastAsked = Math.max(localMicros(), this.#lastAsked + 1));
    this.#socket?.send(encodeFrame([{ id: TIME_ID, micros: 0, code: CODES.int, value: asked }]));
    return () => this.#lastAnswered >= asked;
  }

  close(): void {
    this.#endDialing();
    const socket = this.#forgetSocket();
    socket?.close(1000);
    setTimeout(() => socket?.terminate(), CLOSE_GRACE_MS).unref();
  }

  #dial(addresses: readonly Address[], isRetry: boolean): () => void {
    return dial(addresses, this.identity, {
      isRetry,
      onOpen: (socket, address) => this.#adopt(socket, address),
      onFailure: (address, why) => this.#problems.set(formatAddress(address), why),
    });
  }

  #forgetSocket(): WebSocket | undefined {
    const socket = this.#socket;
    clearInterval(this.#ticker);
    this.#socket = this.#sync = undefined;
    return socket;
  }

  #adopt(socket: WebSocket, address: Address): void {
    this.#socket = socket;
    this.address = address;
    this.#problems.clear();
    const drop = (why: string): void => {
      if (this.#socket !== socket) return;
      const wasUp = this.isUp;
      this.#forgetSocket()?.terminate();
      this.#problems.set(formatAddress(address), why);
      this.#endDialing = this.#dial([address], true);
      if (wasUp) this.events.down();
    };
    const version = socket.protocol === PROTOCOLS.v41 ? 'v41' : 'v40';
    let [ticks, silentTicks] = [0, 0];
    const hear = (): void => void (silentTicks = 0);
    this.#ticker = setInterval(() => {
      if (++ticks > TICKS_TO_SYNC && !this.isUp) return drop('it does not answer time messages');
      if (++silentTicks > MOST_SILENT_TICKS[version]) return drop('it stopped answering');
      // Some 4.0 servers mishandle PING.
      if (version === 'v41') socket.ping();
      if (ticks % TICKS_PER_SYNC === 0) this.mark();
    }, TICK_MS);
    socket.on('pong', hear).on('ping', hear);
    socket.on('error', (error) => drop(error.message));
    socket.on('close', (code, reason) => drop(`it closed the connection (${reason.toString() || code})`));
    socket.on('message', (data: Buffer, isBinary) => {
      if (this.#socket !== socket) return;
      hear();
      try {
        if (isBinary) this.#receive(decodeFrame(data));
        else this.events.controls(parseControls(data.toString()));
      } catch (error) {
        drop(`it sent something unreadable (${messageOf(error)})`);
      }
      this.lastHeardMicros = this.serverMicros;
    });
    this.mark();
  }

  #receive(messages: ValueMessage[]): void {
    for (const message of messages) if (message.id === TIME_ID) this.#synchronise(message);
    this.events.values(messages);
  }

  #synchronise({ micros, value: asked }: ValueMessage): void {
    if (typeof asked !== 'number' || asked > this.#lastAsked) return;
    const [now, best] = [localMicros(), this.#sync];
    const roundTrip = Math.max(0, now - asked);
    if (!best || roundTrip < best.roundTrip || now - best.at > SYNC_LIFE_MICROS)
      this.#sync = { offset: Math.round(micros + roundTrip / 2 - now), roundTrip, at: now };
    this.#lastAnswered = Math.max(this.#lastAnswered, asked);
    if (best) this.events.answered();
    else this.events.up();
  }
}
