// Each kind of robot behind one face, for the tests that must hold on all of them.
import { onTestFinished } from 'vitest';
import type * as z from 'zod';
import { TOOLS, type ToolName } from '#shared/catalog';
import type { MotorPort } from '#shared/devices/nxt/ports';
import type { ClientMemory } from '#shared/hub-protocol';
import type { CommonTools } from '#shared/robot/tools';
import { LOADERS } from '#main/devices';
import { createDevice as createEv3 } from '#main/devices/ev3/device';
import { SimulatedEv3 } from '#main/devices/ev3/simulator';
import { SimulatedStockEv3 } from '#main/devices/ev3/stock/simulator/brick';
import { SENSORS } from '#main/devices/ev3/sysfs';
import type { Client, DeviceLoaders, HubServices } from '#main/hub/device';
import { Hub } from '#main/hub/hub';
import { realClock, sleep, type Clock } from '#main/platform/clock';
import { memoryStore, type Store } from '#main/platform/store';
import { VirtualClock } from '#main/platform/virtual-clock';
import { Ev3Peer } from './ev3-peer';
import { FakeHid, STOCK_ENV } from './ev3-stock';
import { UNEQUAL_LOADS } from './paths';
import type { PeerFactory } from './peer';
import { createRig } from './rig';
import type { Env } from './sandbox';

/** Motors A, B and C, with B and C under unequal loads. A touch sensor is on port 1, and an ultrasonic one on 4. */
interface Machine {
  clock: Clock;
  /** Lets time pass until it has settled. */
  run: <T>(promise: Promise<T>) => Promise<T>;
  prefix: '' | 'ev3_';
  env: Env;
  /** How far from its target a shaft may end. */
  landsWithin: number;
  openHub: () => Promise<Hub>;
  /** The truth. */
  degrees: (port: MotorPort) => number;
  setEndStops: (port: MotorPort, least: number, most: number) => void;
  sense: (senses: { isPressed: boolean; distanceCm: number }) => void;
  loseCounters: () => Promise<void>;
}

type Invoke = <Name extends keyof CommonTools | 'log_start' | 'log_summary'>(
  tool: Name,
  args?: Name extends keyof CommonTools ? z.input<CommonTools[Name]['input']> : object,
) => Promise<Name extends keyof CommonTools ? z.output<CommonTools[Name]['output']> : Record<string, unknown>>;

export interface Body extends Machine {
  /** By the tools' common names. */
  call: Invoke;
  rival: Invoke;
  person: Invoke;
  wait: (ms: number) => Promise<void>;
  /** Calls `step` every few milliseconds, until the test ends. */
  follow: (step: () => void) => void;
  leave: () => void;
  /** As another host, while a call is under way. */
  resetPoseAfter: (ms: number) => Promise<unknown>;
  /** Ends the hub. The next call meets a new one, on the same files and with what its client remembers. */
  restart: (meanwhile?: () => Promise<void>) => Promise<void>;
}

export type BodyFactory = () => Promise<Body>;

function every(clock: Clock, ms: number, step: () => void): void {
  let cancel: () => void;
  const again = (): void => {
    step();
    cancel = clock.after(ms, again);
  };
  again();
  onTestFinished(() => cancel());
}

async function bodyOf(machine: Machine): Promise<Body> {
  const { clock, run, prefix, env } = machine;
  let hub = await machine.openHub();
  const clients = new Map<string, Client>();
  const memories = new Map<string, ClientMemory>();
  const invoker =
    (name: string, role: Client['role']): Invoke =>
    async (common, args) => {
      const client =
        clients.get(name) ??
        hub.join({ name, role, env, memory: memories.get(name) ?? {} }, (memory) => memories.set(name, memory));
      clients.set(name, client);
      const renamed = prefix && common === 'turn_in_place' ? 'turn' : common;
      const tool = (common.startsWith('log_') ? common : prefix + renamed) as ToolName;
      return TOOLS[tool].output.strict().parse(await run(hub.call(client, tool, args ?? {}))) as never;
    };
  return {
    ...machine,
    call: invoker('host', 'host'),
    rival: invoker('rival', 'host'),
    person: invoker('terminal', 'person'),
    wait: (ms) => run(sleep(clock, ms)),
    follow: (step) => every(clock, 5, step),
    resetPoseAfter: (ms) =>
      sleep(clock, ms).then(() => hub.createActor('other', env).call(`${prefix}robot_pose`, { reset: true })),
    leave: () => clients.forEach((client) => hub.leave(client)),
    async restart(meanwhile = async () => {}) {
      await run(hub.close());
      await run(meanwhile());
      clients.clear();
      hub = await machine.openHub();
    },
  };
}

export const nxtBody =
  (createPeer: PeerFactory, latencyMs?: number): BodyFactory =>
  async () => {
    const { clock, peer, client, restart } = await createRig(createPeer, latencyMs);
    for (const port of ['B', 'C'] as const) peer.setLoad(port, UNEQUAL_LOADS[port]);
    let sensed = '';
    return bodyOf({
      clock,
      run: (promise) => clock.run(promise),
      prefix: '',
      env: client.env,
      landsWithin: 2,
      openHub: async () => (await restart()).hub,
      degrees: (port) => peer.motor(port).degrees,
      setEndStops: (port, least, most) =>
        every(clock, 1, () => {
          const { degrees, degreesPerSecond, pwm } = peer.motor(port);
          const push = degreesPerSecond || pwm;
          peer.setLoad(port, { stalled: (degrees <= least && push <= 0) || (degrees >= most && push >= 0) });
        }),
      sense({ isPressed, distanceCm }) {
        const now = `${isPressed} ${Math.round(distanceCm)}`;
        if (now === sensed) return;
        sensed = now;
        peer.setSensor(1, { type: 'touch', pressed: isPressed });
        peer.setSensor(4, { type: 'ultrasonic', distanceCm: Math.round(distanceCm) });
      },
      loseCounters: () => peer.powerCycle(),
    });
  };

async function openHub(clock: Clock, store: Store, devices: DeviceLoaders): Promise<Hub> {
  const hub = await Hub.open({ clock, store, devices });
  await Promise.all([hub.device('ev3'), hub.device('logs')]);
  return hub;
}

export const dryRunBody: BodyFactory = () => {
  const [clock, store] = [new VirtualClock(), memoryStore()];
  const brick = new SimulatedEv3(clock);
  const sensed = new Map<string, number>();
  const exchange = brick.exchange.bind(brick);
  brick.exchange = async (...args) => {
    const reply = await exchange(...args);
    const files = [...reply.files].map(([path, value]) => [path, String(sensed.get(path) ?? value)] as const);
    return { ...reply, files: new Map(files) };
  };
  const devices = { ...LOADERS, ev3: async (services: HubServices) => createEv3(services, async () => brick) };
  return bodyOf({
    clock,
    run: (promise) => clock.run(promise),
    prefix: 'ev3_',
    env: {},
    landsWithin: 3,
    openHub: () => openHub(clock, store, devices),
    degrees: (port) => brick.shaftOn(port)?.position ?? NaN,
    setEndStops: (port, ...endStops) => void Object.assign(brick.shaftOn(port) ?? {}, { endStops }),
    sense: ({ isPressed, distanceCm }) =>
      void sensed
        .set(`${SENSORS}/sensor0/value0`, Number(isPressed))
        .set(`${SENSORS}/sensor3/value0`, Math.round(distanceCm * 10)),
    loseCounters: async () => brick.backToStart(),
  });
};

/** `delayMs` is what the link takes each way. */
export const stockBody =
  (delayMs: number): BodyFactory =>
  () => {
    const [clock, store] = [new VirtualClock(), memoryStore()];
    const brick = new SimulatedStockEv3(clock);
    const { devices } = new FakeHid([brick], delayMs);
    brick.motors.C.strength = 0.93;
    return bodyOf({
      clock,
      run: (promise) => clock.run(promise),
      prefix: 'ev3_',
      env: STOCK_ENV,
      landsWithin: 5,
      openHub: () => openHub(clock, store, devices),
      degrees: (port) => brick.update().motors[port].position,
      setEndStops: (port, ...endStops) => void Object.assign(brick.motors[port], { endStops }),
      sense({ isPressed, distanceCm }) {
        Object.assign(brick.sensors[1] ?? {}, { values: [Number(isPressed)] });
        Object.assign(brick.sensors[4] ?? {}, { values: [distanceCm] });
      },
      loseCounters: async () => brick.restart(),
    });
  };

export const sshBody: BodyFactory = async () => {
  const [peer, store] = [await Ev3Peer.start(), memoryStore()];
  const { kernel } = peer;
  onTestFinished(() => peer.close());
  kernel.motors.C.strength = 0.93;
  return bodyOf({
    clock: realClock,
    run: (promise) => promise,
    prefix: 'ev3_',
    env: peer.env,
    landsWithin: 5,
    async openHub() {
      const hub = await openHub(realClock, store, LOADERS);
      onTestFinished(() => hub.close());
      return hub;
    },
    degrees: (port) => kernel.motors[port].position,
    setEndStops: (port, ...endStops) => void Object.assign(kernel.motors[port], { endStops }),
    sense: (senses) => kernel.sense(senses),
    async loseCounters() {
      kernel.motors.B.unplug();
      kernel.replugB();
    },
  });
};
