import type { WebSocket } from 'ws';
import { covers, type Control, type SubscribeOptions } from '../protocol/control';
import { encodeFrame, PROTOCOLS, type ValueMessage } from '../protocol/frames';

const DEFAULT_PERIOD_SECONDS = 0.1;
const SHORTEST_PERIOD_MS = 5;
const PING_MS = 200;
const MOST_UNANSWERED_PINGS = 5;

/** A client, as the server sees it. As on a robot, nothing is sent by the clock until it has subscribed. */
export class Peer {
  readonly subscriptions = new Map<number, { topics: string[]; options: SubscribeOptions }>();
  /** Topics' names, by pubuid. */
  readonly publishers = new Map<number, string>();
  /** The announced topics, by id, and which of their values it gets. */
  readonly modes = new Map<number, 'none' | 'latest' | 'all'>();
  #controls: Control[] = [];
  #values: ValueMessage[] = [];
  readonly #latestSlots = new Map<number, number>();
  #sender: NodeJS.Timeout | undefined;
  #periodMs = Infinity;
  #pinger: NodeJS.Timeout | undefined;
  #unanswered = 0;

  constructor(
    readonly socket: WebSocket,
    readonly name: string,
    readonly address: string,
  ) {
    socket.on('pong', () => (this.#unanswered = 0));
    socket.on('close', () => {
      clearInterval(this.#sender);
      clearInterval(this.#pinger);
    });
  }

  optionsFor(name: string): SubscribeOptions[] {
    return [...this.subscriptions.values()]
      .filter(({ topics, options }) => covers(topics, options, name))
      .map(({ options }) => options);
  }

  /** To be called when the subscriptions have changed. */
  reschedule(): void {
    const periods = [...this.subscriptions.values()].map(
      ({ options }) => Number(options.periodic) || DEFAULT_PERIOD_SECONDS,
    );
    const periodMs = Math.max(SHORTEST_PERIOD_MS, Math.min(...periods) * 1000);
    if (periodMs === this.#periodMs) return;
    this.#periodMs = periodMs;
    clearInterval(this.#sender);
    if (periodMs < Infinity) this.#sender = setInterval(() => this.flush(), periodMs);
    if (this.socket.protocol === PROTOCOLS.v41) this.#pinger ??= setInterval(() => this.#ping(), PING_MS);
  }

  queueControl(control: Control): void {
    // A topic's last values come before its end.
    if (control.method === 'unannounce' && this.#values.length > 0) this.flush();
    this.#controls.push(control);
  }

  queueValue(message: ValueMessage): void {
    const mode = this.modes.get(message.id) ?? 'none';
    if (mode === 'none') return;
    const slot = (mode === 'latest' ? this.#latestSlots.get(message.id) : undefined) ?? this.#values.length;
    this.#values[slot] = message;
    this.#latestSlots.set(message.id, slot);
  }

  flush(): void {
    if (this.#controls.length > 0) this.socket.send(JSON.stringify(this.#controls));
    if (this.#values.length > 0) this.socket.send(encodeFrame(this.#values));
    [this.#controls, this.#values] = [[], []];
    this.#latestSlots.clear();
  }

  #ping(): void {
    if (this.#unanswered++ < MOST_UNANSWERED_PINGS) this.socket.ping();
    else this.socket.close(1001, 'connection timed out');
  }
}
