// Both of our ends, held to what WPILib's own server sent and did.
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { describe, expect, test, vi } from 'vitest';
import { WebSocket, WebSocketServer } from 'ws';
import { NtClient } from '#main/devices/networktables/client/client';
import { NtServer } from '#main/devices/networktables/demo/server';
import { parseControls } from '#main/devices/networktables/protocol/control';
import { decodeFrame, encodeFrame, TIME_ID, type WireValue } from '#main/devices/networktables/protocol/frames';
import { pose } from '../support/nt-rig';
import { toWire, TRANSCRIPTS, type RobotAction, type TranscriptEvent } from '../support/nt-transcripts';
import { SOON } from '../support/vitest-sandbox';

const { scenarios } = TRANSCRIPTS;
const eventsOf = (name: string) => scenarios.find((scenario) => scenario.name === name)?.events ?? [];
const bytesOf = ({ hex }: TranscriptEvent) => Buffer.from(hex, 'hex');
const frameOf = (event: TranscriptEvent) => (event.kind === 'text' ? event.text : bytesOf(event));
const isFrame = ({ kind }: TranscriptEvent) => kind === 'text' || kind === 'binary';

test("every binary frame of the real server is decoded, and encoded again to the server's own bytes", () => {
  const frames = scenarios
    .flatMap(({ events }) => events)
    .filter(({ kind, from }) => kind === 'binary' && from === 'server');
  expect(frames.length).toBeGreaterThan(30);
  for (const frame of frames) {
    const messages = decodeFrame(bytesOf(frame));
    expect(messages.map(({ id, micros, code, value }) => [id, micros, code, value])).toEqual(toWire(frame.decoded));
    expect(encodeFrame(messages).toString('hex')).toBe(frame.hex);
  }
});

describe('our client, given the frames of the real server', () => {
  /** Gives the client once it has had the frames that one connection got, up to a time. */
  async function replay(scenario: string, conn: string, untilMs = Infinity) {
    const events = eventsOf(scenario).filter((event) => event.conn === conn && event.ms <= untilMs);
    const sockets = new WebSocketServer({
      host: '127.0.0.1',
      port: 0,
      handleProtocols: () => events[0]?.accepted ?? false,
    });
    await once(sockets, 'listening');
    sockets.on('connection', (socket) => {
      socket.on('message', (data: Buffer, isBinary) => {
        if (isBinary)
          socket.send(encodeFrame(decodeFrame(data).map((asked) => ({ ...asked, micros: 1798219049402497 }))));
      });
      socket.once('message', () => {
        const sent = events.filter(
          (event) => event.from === 'server' && isFrame(event) && event.decoded?.[0]?.[0] !== TIME_ID,
        );
        for (const event of sent) socket.send(frameOf(event));
      });
    });
    const client = new NtClient([{ host: '127.0.0.1', port: (sockets.address() as AddressInfo).port }], 'replay');
    const heard: unknown[] = [];
    client.on('value', (_, { value }) => heard.push(value));
    await client.until(() => client.isConnected, SOON.timeout);
    await client.roundTrip();
    const values = Object.fromEntries([...client.topics.keys()].map((name) => [name, client.read(name)]));
    const seen = { values, heard, topics: new Map(client.topics), serverMicros: client.link.serverMicros };
    client.close();
    sockets.close();
    return seen;
  }

  test('reads every type, and takes the clock from the time message', async () => {
    const { values, serverMicros } = await replay('value-types', 'a');
    expect(values).toEqual({
      '/t/boolean': true,
      '/t/double': 0.1234,
      '/t/doubleWhole': 2,
      '/t/nan': 'NaN',
      '/t/inf': '-Infinity',
      '/t/int': -5,
      '/t/intBig': '9007199254740993',
      '/t/float': Math.fround(0.1),
      '/t/string': 'héllo ✓',
      '/t/json': '{"a":1}',
      '/t/raw': { type: 'raw', base64: 'AAH/' },
      '/t/booleans': [true, false],
      '/t/doubles': [1, 2.5],
      '/t/ints': [1, -200, 5000000000],
      '/t/floats': [1.5, Math.fround(0.1)],
      '/t/strings': ['a', ''],
      '/t/empty': [],
    });
    expect(serverMicros / 1e6).toBeCloseTo(1798219049, -2);
  });

  test('decodes structs whose schemas came later, and forgets a topic that went', async () => {
    const modules = [
      { speed: 1, angle: { value: 0.5 } },
      { speed: 2, angle: { value: -0.5 } },
    ];
    expect((await replay('struct', 'a', 500)).values).toMatchObject({
      '/Drive/Pose': pose(1.5, -2, Math.PI / 2),
      '/Drive/Modules': modules,
    });
    expect((await replay('struct', 'a')).values).not.toHaveProperty(['/Drive/Pose']);
  });

  test('decodes by the code of each message, and gets all of a frame of five', async () => {
    expect((await replay('type-mismatch', 'observer')).heard).toEqual([1, 2, 3, 'hi']);
    expect((await replay('subscribe-options', 'all')).heard).toEqual([1, 2, 3, 4, 5, 6]);
  });

  test('follows properties, and a topic that comes back under a new id', async () => {
    const { topics, values } = await replay('retained-persistent', 'late', 1400);
    expect(topics.get('/retained')?.properties).toEqual({ retained: true, unit: 'm' });
    expect(values).toEqual({ '/retained': 2.5, '/persistent': 3.5, '/uncached': null });
    expect((await replay('publish-unpublish', 'observer', 1500)).values).toEqual({ '/w': 2.5 });
    expect((await replay('publish-unpublish', 'observer')).values).toEqual({});
  });
});

/** What one connection is told, without what differs from run to run: ids, timestamps and framing. */
class Told {
  readonly controls: unknown[] = [];
  readonly values: unknown[] = [];
  readonly times: unknown[] = [];
  closed: unknown;
  readonly #names = new Map<number, string>();

  add(frame: string | Buffer) {
    if (typeof frame === 'string')
      for (const { method, params } of parseControls(frame)) {
        if (method === 'announce') this.#names.set(params.id, params.name);
        this.controls.push({ method, ...params, id: undefined });
      }
    else
      for (const { id, code, value } of decodeFrame(frame)) {
        const name = this.#names.get(id);
        if (id === TIME_ID) this.times.push(value);
        else this.values.push([name, code, name === '$clients' || value]);
      }
  }
}

function robotValue({ type, value }: RobotAction): WireValue {
  if (type === 'raw' || type.startsWith('struct:')) return Uint8Array.from(value as number[]);
  if (type === 'int' && typeof value === 'string') return BigInt(value);
  if (type === 'double' && typeof value === 'string') return Number(value.replace('inf', 'Infinity'));
  return value as WireValue;
}

test.concurrent.for(scenarios)(
  'our server does as the real one in $name',
  async ({ name: scenario, events }, { expect, onTestFinished }) => {
    const sync = events.find(({ from, decoded }) => from === 'server' && decoded?.[0]?.[0] === TIME_ID);
    let ms = 0;
    const now = () => (sync?.decoded[0]?.[1] ?? 1e9) + (ms - (sync?.ms ?? 0)) * 1000;
    let server = await NtServer.start({ now });
    onTestFinished(() => server.close());
    const conns = new Map<string, { socket: WebSocket; ours: Told; real: Told }>();
    /** An answer to PING comes after all that the server has done about earlier frames. */
    const settle = ({ socket }: { socket: WebSocket }) => {
      if (socket.readyState !== WebSocket.OPEN) return undefined;
      socket.ping();
      return Promise.race([once(socket, 'pong'), once(socket, 'close')]);
    };

    for (const event of events) {
      const { kind, from, action } = event;
      const conn = conns.get(event.conn);
      ms = event.ms;
      if (kind === 'open' || kind === 'refused') {
        const socket = new WebSocket(`ws://127.0.0.1:${server.port}${event.path}`, event.offered, {
          autoPong: scenario !== 'keepalive',
        });
        const ours = new Told();
        socket.setMaxListeners(0);
        socket.on('message', (data: Buffer, isBinary) => ours.add(isBinary ? data : data.toString()));
        socket.on('close', (code, reason) => (ours.closed = [code, reason.toString()]));
        const accepted = await once(socket, 'open').then(
          () => socket.protocol,
          () => undefined,
        );
        expect(accepted, event.conn).toBe(event.accepted);
        if (kind === 'open') conns.set(event.conn, { socket, ours, real: new Told() });
      } else if (conn && isFrame(event) && from === 'client') {
        conn.socket.send(frameOf(event));
        await settle(conn);
      } else if (conn && kind === 'close' && from === 'client') {
        const before = server.peers.size;
        conn.socket.removeAllListeners('close').close();
        await vi.waitUntil(() => server.peers.size < before, { ...SOON, interval: 2 });
      } else if (conn && from === 'server' && kind !== 'ping') {
        if (kind === 'close') conn.real.closed = [event.code, event.reason];
        else conn.real.add(frameOf(event));
        const { controls, values, times } = conn.ours;
        const hasAsMuch = () =>
          controls.length >= conn.real.controls.length &&
          values.length >= conn.real.values.length &&
          times.length >= conn.real.times.length &&
          (!conn.real.closed || conn.ours.closed);
        await vi.waitUntil(hasAsMuch, { ...SOON, interval: 2 });
      } else if (kind === 'robot' && action.op === 'get') {
        const topic = server.topics.get(action.name);
        expect(
          { exists: !!topic, type: topic?.type ?? null, value: server.get(action.name) ?? null },
          `at ${ms} ms`,
        ).toEqual(event.sees);
      } else if (kind === 'robot') {
        if (action.op === 'set') server.set(action.name, action.type, robotValue(action));
        if (action.op === 'schema') server.addSchema(action.name, String(action.value));
        if (action.op === 'unpublish') server.unpublish(action.name);
        server.flush();
      } else if (kind === 'server-restart') {
        const saved = [...server.topics.values()]
          .filter(({ properties }) => properties.persistent)
          .map(({ name, type, properties }) => ({ name, type, properties, value: server.get(name) ?? 0 }));
        expect(saved).toEqual(JSON.parse(event.persistentFile));
        await server.close();
        server = await NtServer.start({ now });
        for (const { name, type, value, properties } of saved) server.set(name, type, value, properties);
      }
    }
    // Whatever else it would have sent by the clock.
    for (const peer of server.peers) if (peer.subscriptions.size > 0) peer.flush();
    for (const [name, conn] of conns) {
      await settle(conn);
      expect(conn.ours, name).toEqual(conn.real);
    }
  },
);
