import { MOTOR_PORTS } from '#shared/devices/nxt/ports';
import { sleep } from '#main/platform/clock';
import { jitterWithStalls } from './moves';
import type { PeerFactory } from './peer';
import { createRandom, type Random } from './random';
import { BLUETOOTH_LATENCY_MS, createRig, ROBOT_LOAD, USB_LATENCY_MS, type Rig } from './rig';

/** A computer that leaves the hub waiting for up to a quarter of a second, about every five seconds. */
function busyComputer(rig: Rig, random: Random): () => number {
  const holdUp = (): void => {
    rig.clock.holdUp(random.between(20, 250));
    rig.clock.after(random.between(0, 10_000), holdUp);
  };
  rig.clock.after(3000, holdUp);
  return () => USB_LATENCY_MS;
}

/** Each gives the cable's latency, one way. */
export const LINKS = {
  USB: () => () => USB_LATENCY_MS,
  Bluetooth: () => () => BLUETOOTH_LATENCY_MS,
  'jitter and stalls': jitterWithStalls,
  'a busy computer': busyComputer,
} satisfies Record<string, (rig: Rig, random: Random) => () => number>;

export interface Endurance {
  motions: number;
  /** Those that did not end as they should, for any reason. */
  failed: number;
  trips: number;
}

/** Moves, runs and holds in seeded turns, with some motor under power nearly all the time. */
export async function endure(createPeer: PeerFactory, link: keyof typeof LINKS, minutes: number): Promise<Endurance> {
  const random = createRandom(1);
  const rig = await createRig(createPeer);
  const { call, clock, peer } = rig;
  for (const port of MOTOR_PORTS) peer.setLoad(port, ROBOT_LOAD);
  peer.cable.latencyMs = LINKS[link](rig, random);
  const tally = { motions: 0, failed: 0, trips: 0 };
  rig.hub.activity.listeners.add(({ outcome }) => void (tally.trips += Number(outcome === 'tripped')));
  const motions = [
    (power: number) => call('move_motor_relative', { port: 'A', power, degrees: random.int(10, 720) }),
    (power: number) => call('drive_distance', { distance_cm: random.int(-40, 40), power: Math.abs(power) }),
    async (power: number) => {
      await call('run_motors', { ports: ['B', 'C'], powers: [power, -power] });
      await clock.run(sleep(clock, random.between(500, 8000)));
      const { running } = await call('motor_state', { port: 'B' });
      return { ok: (await call('stop_motors', { ports: ['B', 'C'] })).ok && running };
    },
  ];
  while (clock.now() < minutes * 60_000) {
    const { ok } = await random.pick(motions)(random.int(20, 100) * random.pick([-1, 1]));
    tally.motions++;
    tally.failed += Number(!ok);
  }
  return tally;
}
