// A hub with one EV3 that runs LEGO's firmware, in virtual time.
import { SimulatedStockEv3 } from '#main/devices/ev3/stock/simulator/brick';
import { VirtualClock } from '#main/platform/virtual-clock';
import { openEv3Hub, type Caller, type Ev3Hub } from './ev3-hub';
import { FakeHid, STOCK_ENV } from './ev3-stock';
import type { Env } from './sandbox';

export const BLUETOOTH_MS = 30;
export const RUN = { ports: ['B', 'C'] as ('B' | 'C')[], powers: [60, 60] };

export interface StockRig extends Omit<Ev3Hub, 'person'> {
  clock: VirtualClock;
  brick: SimulatedStockEv3;
  hid: FakeHid;
  first: Caller;
  /** Lets the time pass that a call takes. */
  inTime: (caller: Caller) => Caller['call'];
  call: Caller['call'];
  person: Caller['call'];
  states: () => string[];
  /** Gives the milliseconds until no motor is driven. */
  untilBraked: () => Promise<number>;
}

export async function start(env: Env = STOCK_ENV, delayMs = 2): Promise<StockRig> {
  const clock = new VirtualClock();
  const brick = new SimulatedStockEv3(clock);
  const hid = new FakeHid([brick], delayMs);
  const rig = await openEv3Hub({ clock, devices: hid.devices }, env);
  const inTime =
    (caller: Caller): Caller['call'] =>
    (...args) =>
      clock.run(caller.call(...args));
  const host = rig.host();
  const states = (): string[] => Object.values(brick.update().motors).map(({ state }) => state);
  const untilBraked = async (): Promise<number> => {
    const from = clock.now();
    while (states().includes('driven') && clock.now() - from < 5000) await clock.advance(1);
    return clock.now() - from;
  };
  return {
    ...rig,
    clock,
    brick,
    hid,
    inTime,
    states,
    untilBraked,
    first: host,
    call: inTime(host),
    person: inTime(rig.person),
  };
}
