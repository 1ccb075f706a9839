import { expect, test } from 'vitest';
import type { ToolInput } from '#shared/catalog';
import type { PeerFactory } from '../support/peer';
import { BLUETOOTH_LATENCY_MS, createRig, installProgram, type Caller, type Rig } from '../support/rig';
import { watchAs } from '../support/watch';
import { expectFailure, expectNear, expectStill } from './expectations.suite';

const GET_OUTPUT_STATE = 0x06;
const GET_INPUT_VALUES = 0x07;
const GET_CURRENT_PROGRAM = 0x11;
const READ_IO_MAP = 0x94;
const LONG_MOVE = { port: 'A', power: 40, degrees: 90_000, timeout_seconds: 300 } as const;

function hold({ begin }: Caller, command: ToolInput<'jog'>) {
  const controller = new AbortController();
  return { ended: begin('jog', command, { signal: controller.signal }), letGo: () => controller.abort() };
}

async function requestsIn({ peer, clock }: Rig, ms: number) {
  const requests: Buffer[] = [];
  peer.cable.onReply = (request) => void requests.push(request);
  await clock.advance(ms);
  peer.cable.onReply = () => {};
  return requests;
}

export function windowSuite(createPeer: PeerFactory) {
  async function withPerson(latencyMs?: number) {
    const rig = await createRig(createPeer, latencyMs);
    return { ...rig, person: rig.join('the window', undefined, 'person') };
  }

  test('on USB the window gets over 20 new readings a second of every motor and sensor', async () => {
    const rig = await withPerson();
    const { peer, clock, call } = rig;
    peer.setSensor(4, { type: 'ultrasonic', distanceCm: 40 });
    await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' });
    await call('read_sensor', { port: 2, sensor_type: 'light' });
    const { frames, brick } = await watchAs(rig, rig.person.client);
    await call('run_motors', { ports: ['A', 'B', 'C'], powers: [30, 50, -70] });
    await clock.advance(300);
    frames.length = 0;
    for (let step = 0; step < 100; step++) {
      peer.setSensor(2, { type: 'light', percent: step });
      peer.setSensor(4, { type: 'ultrasonic', distanceCm: 20 + step });
      await clock.advance(20);
    }
    for (const name of ['motor:A', 'motor:B', 'motor:C', 'sensor:2:light', 'sensor:4:ultrasonic'])
      expect(new Set(frames.map(({ sample }) => sample.values[name])).size, name).toBeGreaterThanOrEqual(40);
    expect(brick().motors[2]).toMatchObject({ activity: 'running', owner: 'host', power: -70 });
    expectNear(brick().motors[2]?.speed, peer.motor('C').degreesPerSecond, 70);
    expect(Buffer.from(brick().screen ?? '', 'base64')).toHaveLength(800);
  });

  test('counters that the brick clears are not shown as a burst of speed', async () => {
    const rig = await withPerson();
    await installProgram(rig, 'Echo.rxe', rig.peer.echoProgram());
    await rig.call('move_motor_relative', { port: 'A', power: 80, degrees: 900 });
    const { frames } = await watchAs(rig, rig.person.client);
    await rig.clock.advance(300);
    await rig.call('start_program', { name: 'Echo.rxe' });
    await rig.clock.advance(500);
    const speeds = frames.flatMap(({ sample }) => sample.values['speed:A'] ?? []);
    expect(speeds.length).toBeGreaterThan(10);
    expectNear(Math.min(...speeds), 0, 100);
  });

  test('only what is shown is polled, and nothing from the tray', async () => {
    const rig = await withPerson();
    await rig.call('read_sensor', { port: 2, sensor_type: 'light' });
    const { interest, frames } = await watchAs(rig, rig.person.client);
    const polled = async (wanted: Partial<typeof interest>) => {
      Object.assign(interest, wanted);
      await rig.clock.advance(300);
      const requests = await requestsIn(rig, 1000);
      return (opcode: number) => requests.filter((request) => request[1] === opcode).length;
    };
    const all = await polled({});
    expect(all(GET_INPUT_VALUES)).toBeGreaterThanOrEqual(20);
    expect(all(READ_IO_MAP) + all(GET_OUTPUT_STATE)).toBeGreaterThanOrEqual(20);

    const sensorOnly = await polled({ dashboard: false, channels: ['sensor:2:light'] });
    expect(sensorOnly(GET_INPUT_VALUES)).toBeGreaterThanOrEqual(20);
    expect(sensorOnly(READ_IO_MAP) + sensorOnly(GET_OUTPUT_STATE)).toBe(0);
    expect(frames.at(-1)?.sample.values).not.toHaveProperty('motor:A');

    expect((await polled({ channels: ['speed:B'] }))(GET_INPUT_VALUES)).toBe(0);
    interest.isHidden = true;
    await rig.clock.advance(300);
    // The driver itself asks any open brick whether a program has been started on it.
    expect((await requestsIn(rig, 3000)).filter((request) => request[1] !== GET_CURRENT_PROGRAM)).toEqual([]);
  });

  test.each([
    [undefined, 1],
    [BLUETOOTH_LATENCY_MS, 5],
  ])('a watched move lands as an unwatched one does (latency %s)', async (latencyMs, tolerance) => {
    const rig = await withPerson(latencyMs);
    await rig.call('read_sensor', { port: 2, sensor_type: 'light' });
    await watchAs(rig, rig.person.client);
    expect((await rig.call('move_motor_relative', { port: 'A', power: 80, degrees: 720 })).ok).toBe(true);
    await rig.clock.advance(500);
    expectNear(rig.peer.motor('A').degrees, 720, tolerance);
  });

  test('a jog runs while it is held, changes course without a stop, and ends with its release', async () => {
    const rig = await withPerson();
    const { peer, clock, person } = rig;
    const straight = hold(person, { ports: ['B', 'C'], powers: [50, 50] });
    await clock.advance(1000);
    expectNear(peer.motor('B').degrees, peer.motor('C').degrees, 5);
    const finishTrace = rig.trace('B');
    const curve = hold(person, { ports: ['B', 'C'], powers: [50, 20] });
    await clock.advance(1000);
    expect(await straight.ended).toMatchObject({ ok: true });
    expect(Math.min(...finishTrace().map(({ degreesPerSecond }) => degreesPerSecond))).toBeGreaterThan(300);
    expectNear(peer.motor('C').degreesPerSecond / peer.motor('B').degreesPerSecond, 0.4, 0.1);
    curve.letGo();
    expect(await clock.run(curve.ended)).toMatchObject({ ok: true });
    await clock.advance(1000);
    expectStill(rig);
  });

  test('a jog into a block says stalled, and STOP ends a jog and refuses the next', async () => {
    const rig = await withPerson();
    const { peer, clock, person, hub } = rig;
    peer.setLoad('A', { stalled: true });
    expect(await person.call('jog', { ports: ['A'], powers: [50] })).toMatchObject({ ok: false, reason: 'stalled' });
    const { ended } = hold(person, { ports: ['B'], powers: [50] });
    await clock.advance(300);
    await clock.run(hub.stop(person.client));
    expect(await clock.run(ended)).toMatchObject({ ok: false, reason: 'stopped' });
    await expectFailure(person.call('jog', { ports: ['B'], powers: [50] }), 'STOP_LATCHED');
    await clock.advance(1000);
    expectStill(rig);
  });

  test('the person takes a motor over from a host, which is told why and cannot take it back or jog', async () => {
    const { peer, clock, person, begin, call } = await withPerson();
    const move = begin('move_motor_relative', LONG_MOVE);
    await clock.advance(300);
    const jog = hold(person, { ports: ['A'], powers: [-40] });
    expect(await clock.run(move)).toMatchObject({ ok: false, reason: 'stopped', note: 'The person took over.' });
    await clock.advance(700);
    expect(peer.motor('A').degreesPerSecond).toBeLessThan(-300);
    await expectFailure(call('move_motor_relative', LONG_MOVE), 'PORT_BUSY', /the window/);
    await expect(call('jog', { ports: ['B'], powers: [40] })).rejects.toThrow(/person|no tool/i);
    jog.letGo();
    await clock.run(jog.ended);
  });

  test('making hosts read-only ends their motion, and leaves them reading and stopping', async () => {
    const rig = await withPerson();
    const { clock, person, hub, begin, call } = rig;
    await call('run_motor', { port: 'B', power: 40 });
    const move = begin('move_motor_relative', LONG_MOVE);
    await clock.advance(300);
    await expectFailure(hub.configure(rig.client, { hostsReadOnly: false }), 'ACCESS_DENIED');
    await hub.configure(person.client, { hostsReadOnly: true });
    expect(await clock.run(move)).toMatchObject({ reason: 'stopped', note: 'The person made hosts read-only.' });
    await clock.advance(1000);
    expectStill(rig);
    await expectFailure(call('run_motor', { port: 'A', power: 20 }), 'READ_ONLY');
    await expectFailure(call('write_file', { name: 'a.txt', content: 'x' }), 'READ_ONLY');
    expect((await call('motor_position', { port: 'A' })).position_degrees).toBeGreaterThan(0);
    expect((await call('emergency_stop')).ok).toBe(true);
    expect((await person.call('move_motor_relative', { port: 'A', power: 40, degrees: 90 })).ok).toBe(true);
  });

  test('a program that the person uploads runs, and shows in the window', async () => {
    const rig = await withPerson();
    const { person, peer, clock } = rig;
    const { brick } = await watchAs(rig, person.client);
    const freeBefore = brick().info.free_flash_bytes;
    await person.call('upload_file', {
      name: 'Mine.rxe',
      base64: peer.echoProgram().toString('base64'),
      overwrite: false,
    });
    await person.call('start_program', { name: 'Mine.rxe' });
    await clock.advance(1200);
    expect(brick().program).toBe('Mine.rxe');
    expect(brick().info.free_flash_bytes).toBeLessThan(freeBefore);
  });
}
