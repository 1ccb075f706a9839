// A NetworkTables server that keeps the habits of WPILib's, the awkward ones too.
import { once } from 'node:events';
import type { IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { isDeepStrictEqual } from 'node:util';
import { encode } from '@msgpack/msgpack';
import { WebSocketServer, type WebSocket } from 'ws';
import { NT_LOOPBACK } from '#shared/devices/networktables/view';
import { parseControls, updateProperties, type Control, type Properties } from '../protocol/control';
import {
  codeOf,
  decodeFrame,
  encodeFrame,
  hasMisplacedFloat,
  LARGEST_FRAME,
  PROTOCOLS,
  TIME_ID,
} from '../protocol/frames';
import type { Stamped, WireValue } from '../protocol/frames';
import { SCHEMA_PREFIX } from '../values/schemas';
import { Peer } from './peer';

export interface ServerTopic {
  id: number;
  name: string;
  type: string;
  properties: Properties;
  isRobots: boolean;
  /** What a new subscriber gets, which can be of the wrong type. */
  stored?: Stamped;
  /** What robot code reads. */
  seen?: Stamped;
}

const unixMicros = (): number => Math.round((performance.timeOrigin + performance.now()) * 1000);

export class NtServer {
  readonly topics = new Map<string, ServerTopic>();
  readonly peers = new Set<Peer>();
  #lastId = 0;
  #connections = 0;

  private constructor(
    private readonly sockets: WebSocketServer,
    readonly now: () => number,
  ) {
    sockets.on('connection', (socket, request) => this.#admit(socket, request));
  }

  /** On this computer only. */
  static async start({ port = 0, now = unixMicros, protocols = Object.values(PROTOCOLS) } = {}): Promise<NtServer> {
    const handleProtocols = (offered: Set<string>): string | false =>
      protocols.find((name) => offered.has(name)) ?? false;
    const sockets = new WebSocketServer({ host: NT_LOOPBACK, port, maxPayload: LARGEST_FRAME, handleProtocols });
    await once(sockets, 'listening');
    return new NtServer(sockets, now);
  }

  get port(): number {
    return (this.sockets.address() as AddressInfo).port;
  }

  /** As robot code sets a value. An unchanged one sends nothing. */
  set(name: string, type: string, value: WireValue, properties: Properties = {}, micros = this.now()): void {
    const topic = this.topics.get(name) ?? this.#create(name, type, properties);
    topic.isRobots = true;
    if (!isDeepStrictEqual(topic.seen?.value, value)) this.#relay(topic, { micros, code: codeOf(type), value });
  }

  get(name: string): WireValue | undefined {
    return this.topics.get(name)?.seen?.value;
  }

  addSchema(type: string, text: string): void {
    this.set(SCHEMA_PREFIX + type, 'structschema', Buffer.from(text), { retained: true }, 0);
  }

  unpublish(name: string): void {
    const topic = this.topics.get(name);
    if (topic) topic.isRobots = false;
    this.#dropIfUnused(name);
  }

  flush(): void {
    for (const peer of this.peers) peer.flush();
  }

  close(): Promise<void> {
    for (const socket of this.sockets.clients) socket.terminate();
    return new Promise((resolve) => this.sockets.close(() => resolve()));
  }

  #admit(socket: WebSocket, { url = '', socket: { remoteAddress, remotePort } }: IncomingMessage): void {
    // Every error is followed by `close`.
    socket.on('error', () => {});
    const [, name] = /^\/nt\/(.+)$/.exec(url) ?? [];
    if (!name) return socket.terminate();
    const peer = new Peer(socket, `${name}@${++this.#connections}`, `${remoteAddress}:${remotePort}`);
    socket.on('message', (data: Buffer, isBinary) => {
      if (isBinary) this.#receive(peer, data);
      else for (const control of parseControls(data.toString())) this.#handle(peer, control);
    });
    if (socket.protocol === PROTOCOLS.rtt) return;
    socket.on('close', () => {
      this.peers.delete(peer);
      for (const published of peer.publishers.values()) this.#dropIfUnused(published);
      this.#listClients();
    });
    this.peers.add(peer);
    this.#listClients();
  }

  #listClients(): void {
    const clients = [...this.peers].map(({ name, address, socket }) => ({
      id: name,
      conn: address,
      ver: socket.protocol === PROTOCOLS.v41 ? 0x401 : 0x400,
    }));
    this.set('$clients', 'msgpack', encode(clients), { retained: true });
  }

  #receive(peer: Peer, frame: Buffer): void {
    try {
      if (hasMisplacedFloat(frame)) return peer.socket.close(1001, 'binary decode error: mpack_error_type');
    } catch {
      return peer.socket.close(1001, 'binary decode error: mpack_error_invalid');
    }
    for (const { id, ...stamped } of decodeFrame(frame)) {
      const topic = this.topics.get(peer.publishers.get(id) ?? '');
      if (id === TIME_ID) peer.socket.send(encodeFrame([{ id, ...stamped, micros: this.now() }]));
      else if (topic) this.#relay(topic, stamped, peer);
    }
  }

  #handle(peer: Peer, { method, params }: Control): void {
    if (method === 'publish') {
      const topic =
        this.topics.get(params.name) ?? this.#create(params.name, params.type, params.properties ?? {}, peer);
      peer.publishers.set(params.pubuid, topic.name);
      this.#announce(peer, topic, params.pubuid);
      this.#offer(peer, topic);
    } else if (method === 'unpublish') {
      const name = peer.publishers.get(params.pubuid) ?? '';
      peer.publishers.delete(params.pubuid);
      this.#dropIfUnused(name);
    } else if (method === 'setproperties') {
      const topic = this.topics.get(params.name);
      if (topic) topic.properties = updateProperties(topic.properties, params.update);
      this.#dropIfUnused(params.name);
      for (const other of this.peers)
        if (topic && other.modes.has(topic.id)) other.queueControl({ method: 'properties', params });
    } else if (method === 'subscribe' || method === 'unsubscribe') {
      if (method === 'unsubscribe') peer.subscriptions.delete(params.subuid);
      else peer.subscriptions.set(params.subuid, { topics: params.topics, options: params.options ?? {} });
      peer.reschedule();
      for (const topic of this.topics.values()) this.#offer(peer, topic);
    }
  }

  #create(name: string, type: string, properties: Properties, publisher?: Peer): ServerTopic {
    const topic = { id: ++this.#lastId, name, type, properties, isRobots: false };
    this.topics.set(name, topic);
    for (const peer of this.peers) if (peer !== publisher) this.#offer(peer, topic);
    return topic;
  }

  #announce(peer: Peer, { id, name, type, properties }: ServerTopic, pubuid?: number): void {
    if (peer.modes.has(id)) return;
    peer.modes.set(id, 'none');
    peer.queueControl({ method: 'announce', params: { id, name, type, properties, pubuid } });
  }

  /** The stored value is sent once, and values keep coming after the last subscription has gone. */
  #offer(peer: Peer, topic: ServerTopic): void {
    const matching = peer.optionsFor(topic.name);
    if (matching.length > 0) this.#announce(peer, topic);
    const forValues = matching.filter(({ topicsonly }) => !topicsonly);
    if (forValues.length === 0) return;
    const isNew = peer.modes.get(topic.id) === 'none';
    peer.modes.set(topic.id, forValues.some(({ all }) => all) ? 'all' : 'latest');
    if (isNew && topic.stored) peer.queueValue({ id: topic.id, ...topic.stored });
  }

  /** The later timestamp wins. A value of the wrong type reaches every client, but not robot code. */
  #relay(topic: ServerTopic, stamped: Stamped, from?: Peer): void {
    const isNewer = (than: Stamped | undefined): boolean => stamped.micros >= (than?.micros ?? 0);
    if (topic.properties.cached !== false && isNewer(topic.stored)) topic.stored = stamped;
    if (stamped.code === codeOf(topic.type) && isNewer(topic.seen)) topic.seen = stamped;
    for (const peer of this.peers) if (peer !== from) peer.queueValue({ id: topic.id, ...stamped });
  }

  #dropIfUnused(name: string): void {
    const topic = this.topics.get(name);
    if (!topic || topic.isRobots || topic.properties.retained || topic.properties.persistent) return;
    if ([...this.peers].some(({ publishers }) => [...publishers.values()].includes(name))) return;
    this.topics.delete(name);
    for (const peer of this.peers)
      if (peer.modes.delete(topic.id)) peer.queueControl({ method: 'unannounce', params: { name, id: topic.id } });
  }
}
