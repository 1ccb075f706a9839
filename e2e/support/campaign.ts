// One seeded run of random calls from several clients, under faults. It throws at the first broken promise.
import assert from 'node:assert/strict';
import type { ToolInput, ToolName } from '#shared/catalog';
import { MOTOR_PORTS, type MotorPort } from '#shared/devices/nxt/ports';
import { toErrorData } from '#shared/errors';
import { sleep } from '#main/platform/clock';
import type { PeerFactory } from './peer';
import { createRandom, type Random } from './random';
import { BLUETOOTH_LATENCY_MS, createRig, USB_LATENCY_MS, nxtOf, type Caller, type Rig } from './rig';

const STEPS = 40;
const FILE = 'keep.txt';
/** Each I2C port has its own distance, and their replies look alike, so a mixed-up one gives a wrong value. */
const DISTANCES = [0, 0, 33, 144];
/** Braking under faults takes a few lost replies' time. */
const GRACE_MS = 3500;
const LONGEST_BRAKE_MS = 530;
const LONGEST_CALL_MS = 60_000;

export interface Tally {
  calls: number;
  /** How many calls gave a result, and how many each error code. */
  outcomes: Record<string, number>;
  faults: number;
  deaths: number;
  /** Pulled cables that the guard had to answer. */
  guarded: number;
  repliesChecked: number;
}

function randomMotion(random: Random): [ToolName, ToolInput<ToolName>] {
  const port = random.pick(MOTOR_PORTS);
  const power = random.int(10, 100) * random.pick([-1, 1]);
  const brake = random.chance(0.5);
  return random.pick<[ToolName, ToolInput<ToolName>]>([
    ['run_motor', { port, power, regulated: brake }],
    ['run_motors', { ports: ['A', 'C'], powers: [power, 30] }],
    ['drive_sync', { left_port: 'B', right_port: 'C', power, turn_ratio: random.int(-100, 100) }],
    ['move_motor_relative', { port, power, degrees: random.int(1, 400), brake, timeout_seconds: 2 }],
    [
      'move_motors_absolute',
      { ports: ['A', 'B', 'C'], powers: [80, 50, 60], target_degrees: [0, 90, -90], brake, timeout_seconds: 1 },
    ],
    ['turn_in_place', { degrees: random.int(-90, 90), brake, timeout_seconds: 2 }],
    [
      'run_motor_until_sensor',
      {
        port,
        power,
        sensor_port: 4,
        sensor_type: 'ultrasonic',
        condition: 'lt',
        threshold: 20,
        timeout_seconds: 0.6,
        brake,
      },
    ],
    ['stop_motor', { port, brake }],
    ['wait_motors', { ports: [port], timeout_seconds: 0.3, brake }],
    ['emergency_stop', {}],
  ]);
}

/**
 * Checks every reply that the link hands out against the request that the brick really answered with it. Replies are
 * known by their memory, which the cable passes on without a copy.
 */
async function auditReplies(rig: Rig, tally: Tally, violations: unknown[]): Promise<void> {
  const { dialer } = (await nxtOf(rig.hub)).parts;
  const answered = new WeakMap<Buffer, Buffer>();
  rig.peer.cable.onReply = (request, reply) => answered.set(reply, request);
  const dial = dialer.dial.bind(dialer);
  dialer.dial = async (connection) => {
    const { link, identity } = await dial(connection);
    const request = link.timedRequest.bind(link);
    link.timedRequest = async (command, options) => {
      const timed = await request(command, options);
      tally.repliesChecked++;
      if (answered.get(timed.bytes) !== command.telegram)
        violations.push(new Error(`${command.name} got another request's reply`));
      return timed;
    };
    return { link, identity };
  };
}

export async function runCampaign(createPeer: PeerFactory, seed: number, tally: Tally): Promise<void> {
  const random = createRandom(seed);
  const latencyMs = random.pick([USB_LATENCY_MS, 3, 8, BLUETOOTH_LATENCY_MS]);
  const guard = random.pick(['installed', 'installed', 'absent', 'off'] as const);
  const rig = await createRig(createPeer, latencyMs, { guard });
  const { clock, peer } = rig;
  const violations: unknown[] = [];
  await auditReplies(rig, tally, violations);
  for (const port of [3, 4]) peer.setSensor(port, { type: 'ultrasonic', distanceCm: DISTANCES[port - 1] ?? 0 });
  const contents = ['first '.repeat(30)];
  await rig.call('write_file', { name: FILE, content: contents[0] ?? '' });

  const person = rig.join('the person', undefined, 'person');
  let joined = 0;
  const newCaller = (): Caller => rig.join(`client ${++joined}`);
  const callers = [newCaller(), newCaller(), newCaller()];
  const pending: Promise<unknown>[] = [];
  let cableWork: Promise<void> = Promise.resolve();
  let disturbedAt = 0;

  function track<T>(call: Promise<T>, check: (result: T) => void = () => {}): void {
    tally.calls++;
    const count = (outcome: string): void => void (tally.outcomes[outcome] = (tally.outcomes[outcome] ?? 0) + 1);
    const onFailure = (error: unknown): void => {
      const { code } = toErrorData(error);
      count(code);
      if (code === 'INTERNAL_ERROR' || code === 'FILE_NOT_FOUND') violations.push(error);
    };
    const onResult = (result: T): void => {
      count('result');
      return check(result);
    };
    pending.push(call.then(onResult, onFailure).catch((error: unknown) => violations.push(error)));
  }

  function disturb(fault: () => unknown): void {
    tally.faults++;
    disturbedAt = clock.now();
    fault();
  }

  const hasPower = (): boolean => MOTOR_PORTS.some((port) => peer.motor(port).pwm !== 0);

  /** With the guard on, no motor has power once its longest timeout is over. */
  async function pullCable(): Promise<void> {
    const isGuarded = guard !== 'off' && hasPower();
    peer.unplug();
    const outMs = isGuarded && random.chance(0.5) ? LONGEST_BRAKE_MS : random.between(0, 600);
    await sleep(clock, outMs);
    if (isGuarded && outMs >= LONGEST_BRAKE_MS) {
      tally.guarded++;
      if (hasPower()) violations.push(new Error('A motor kept its power without a cable'));
    }
    await peer.plug();
  }

  const actions: [weight: number, act: (caller: Caller) => void][] = [
    [10, ({ begin }) => track(begin(...randomMotion(random)))],
    [
      2,
      ({ begin }) => {
        const cancel = new AbortController();
        clock.after(random.between(0, 300), () => cancel.abort());
        track(begin(...randomMotion(random), { signal: cancel.signal }));
      },
    ],
    [
      3,
      ({ begin }) => {
        const port = random.int(3, 4);
        track(begin('read_sensor', { port, sensor_type: 'ultrasonic' }), ({ value }) =>
          assert.equal(value, DISTANCES[port - 1]),
        );
      },
    ],
    [1, ({ begin }) => track(begin('query_all_state'))],
    [1, ({ begin }) => track(begin('log_start', { channels: ['motor:A', 'battery_mv'], duration_seconds: 1 }))],
    [
      2,
      ({ begin }) => {
        const content = `version ${contents.length} `.repeat(random.int(1, 30));
        contents.push(content);
        track(begin('write_file', { name: FILE, content, overwrite: true }));
      },
    ],
    [
      1,
      ({ begin }) =>
        track(begin('read_file', { name: FILE }), ({ content }) => assert.ok(contents.includes(content), content)),
    ],
    [2, () => disturb(() => peer.cable.faults.push({ kind: 'drop' }))],
    [2, () => disturb(() => peer.cable.faults.push({ kind: 'delay', ms: random.between(50, 1500) }))],
    [2, () => disturb(() => peer.cable.faults.push({ kind: 'shorten', length: random.int(0, 20) }))],
    [
      1,
      ({ begin }) => {
        // Left to chance, hardly any motor would have power at that moment.
        const drive = (): Promise<void> => {
          track(begin('run_motor', { port: random.pick(MOTOR_PORTS), power: 60 }));
          return sleep(clock, random.between(0, 600));
        };
        disturb(() => (cableWork = cableWork.then(drive).then(pullCable)));
      },
    ],
    [
      1,
      () => {
        // In the menus, the same buttons would switch the brick off.
        if (guard === 'off' || !hasPower()) return;
        disturb(() => peer.press(random.pick(['enter', 'exit']), 100));
        track(sleep(clock, 400).then(() => rig.hub.release(person.client)));
      },
    ],
    [0.5, () => disturb(() => (cableWork = cableWork.then(() => peer.powerCycle())))],
    [0.5, () => track(rig.hub.stop(person.client).then(() => rig.hub.release(person.client)))],
    [
      2,
      (caller) => {
        tally.deaths++;
        caller.leave();
        callers[callers.indexOf(caller)] = newCaller();
      },
    ],
  ];
  const lottery = actions.flatMap(([weight, act]) => Array.from({ length: weight * 2 }, () => act));
  for (let step = 0; step < STEPS; step++) {
    random.pick(lottery)(random.pick(callers));
    await clock.advance(random.pick([0, 1, 10, 60, 200, 500]) * random.between(0, 2));
    // Mostly it waits for the brick to be back, or nearly every call would meet no brick.
    if (random.chance(0.7)) await clock.run(cableWork);
  }

  // No call hangs.
  await clock.run(Promise.all([cableWork, ...pending]), LONGEST_CALL_MS);
  // One client stays. Whatever still has power must be that one's.
  const [survivor, ...others] = callers;
  for (const caller of others) caller.leave();
  peer.cable.faults.length = 0;
  await clock.advance(Math.max(1200, disturbedAt + GRACE_MS - clock.now()));
  const brick = (await nxtOf(rig.hub)).parts.bricks.open[0];
  const isOwned = (port: MotorPort): boolean => brick?.motors.describe(port).owner === survivor?.client;
  for (const port of MOTOR_PORTS)
    assert.ok(isOwned(port) || peer.motor(port).pwm === 0, `${port} drives without an owner`);
  survivor?.leave();
  await clock.advance(1200);
  for (const port of MOTOR_PORTS) assert.ok(peer.motor(port).pwm === 0, `${port} drives after every client has left`);

  // Whatever the guard's starts and ends did to the counters, a move goes as far as it says.
  await clock.run(rig.hub.release(person.client));
  await rig.call('emergency_stop');
  const before = peer.motor('A').degrees;
  const { ok } = await rig.call('move_motor_relative', { port: 'A', power: 50, degrees: 90 });
  const { protection } = await rig.call('nxt_info');
  assert.ok(ok && Math.abs(peer.motor('A').degrees - before - 90) < 6, 'the last move went astray');
  assert.equal(protection.guard_running, guard !== 'off', protection.note);
  assert.ok(
    contents.includes((await rig.call('read_file', { name: FILE })).content),
    'the file has changed into something never written',
  );
  if (violations.length > 0) throw violations[0];
}
