// What a motor does when the computer fails it. The tests assert these figures, and the bench prints them.
import { getVersions } from '#main/devices/nxt/protocol/general';
import type { Load } from '#main/devices/nxt/simulator/shaft';
import type { firmwarePeer } from './firmware-peer';
import type { PeerFactory } from './peer';
import { createRig, ROBOT_LOAD, USB_LATENCY_MS, type GuardSetup, type Rig } from './rig';

const WATCH_MS = 2500;

export interface Aftermath {
  /** Infinite if the motor still had power at the end. */
  offMs: number;
  degrees: number;
  isLatched: boolean;
}

export interface Situation {
  load: Partial<Load>;
  start: (rig: Rig) => Promise<unknown>;
}

const run = (power: number): Situation['start'] => {
  return ({ call }) => call('run_motor', { port: 'B', power, stall_timeout_seconds: 30 });
};

export const SITUATIONS = {
  'full power': { load: ROBOT_LOAD, start: run(100) },
  blocked: { load: { stalled: true }, start: run(100) },
  holding: { load: { torque: 0.1 }, start: ({ call }) => call('stop_motor', { port: 'B', brake: true }) },
  'pulled along': { load: { torque: 0.1 }, start: run(5) },
} satisfies Record<string, Situation>;

/** To the brick, a killed hub is a cable that stays plugged in and falls silent. */
export const FAULTS = {
  'cable pulled': ({ peer }: Rig): void => peer.unplug(),
  'hub killed': ({ peer }: Rig): void => peer.cable.unplug(),
  'orange button': ({ peer }: Rig): void => peer.press('enter', 150),
  'dark grey button': ({ peer }: Rig): void => peer.press('exit', 150),
};

/** Follows motor B from the moment of the fault. */
export async function watchAfter<R extends Rig>(rig: R, fault: (rig: R) => void): Promise<Aftermath> {
  const finish = rig.trace('B');
  fault(rig);
  await rig.clock.advance(WATCH_MS);
  const trace = finish();
  const [first, last] = [trace[0], trace.at(-1)];
  if (!first?.pwm || !last) throw new Error('The motor had no power when the fault came');
  return {
    offMs: last.pwm === 0 ? (trace.findLast(({ pwm }) => pwm !== 0)?.ms ?? 0) + 1 : Infinity,
    degrees: Math.abs(last.degrees - first.degrees),
    isLatched: rig.hub.isLatched,
  };
}

/** `afterMs` sets where between two heartbeats the fault falls. */
export async function rigIn<Create extends PeerFactory>(
  createPeer: Create,
  { load, start }: Situation,
  { guard = 'installed', latencyMs = USB_LATENCY_MS, afterMs = 700 }: RigOptions = {},
): Promise<Rig<Awaited<ReturnType<Create>>>> {
  const rig = (await createRig(createPeer, latencyMs, { guard })) as Rig<Awaited<ReturnType<Create>>>;
  await start(rig);
  rig.peer.setLoad('B', load);
  await rig.clock.advance(afterMs);
  return rig;
}

export interface RigOptions {
  guard?: GuardSetup;
  latencyMs?: number;
  afterMs?: number;
}

/** A hub that is killed between a request and its reply. Only the firmware freezes on that. */
export function leaveReplyUnread({ peer }: Rig<Awaited<ReturnType<typeof firmwarePeer>>>): void {
  peer.cable.unplug();
  peer.emulator().setUsb({ reading: false });
  peer.emulator().send(getVersions().telegram);
}
