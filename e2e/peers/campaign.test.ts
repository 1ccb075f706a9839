import { expect, test } from 'vitest';
import { runCampaign } from '../support/campaign';
import { endure, LINKS } from '../support/false-trips';
import { firmwarePeer } from '../support/firmware-peer';
import { simulatorPeer } from '../support/simulator-peer';

// CAMPAIGN_SEED=123 repeats one run.
const only = process.env.CAMPAIGN_SEED;

test.each([
  ['simulator', 1000, simulatorPeer],
  ['firmware', 40, firmwarePeer],
])(
  'on the %s, %d runs under faults orphan no motor, mix up no reply, lose no file and leave no call hanging',
  async (name, runs, createPeer) => {
    const tally = {
      calls: 0,
      outcomes: {} as Record<string, number>,
      faults: 0,
      deaths: 0,
      guarded: 0,
      repliesChecked: 0,
    };
    const failures: string[] = [];
    for (const seed of only ? [Number(only)] : Array.from({ length: runs }, (_, index) => index + 1)) {
      await runCampaign(createPeer, seed, tally).catch((error) =>
        failures.push(`seed ${seed}: ${only ? error.stack : error.message}`),
      );
    }
    console.log(name, JSON.stringify(tally));
    expect(failures).toEqual([]);
    expect(tally.guarded).toBeGreaterThanOrEqual(only ? 0 : runs / 20);
    // A campaign in which nothing works would prove nothing.
    expect(tally.outcomes.result).toBeGreaterThan(only ? 0 : 10 * runs);
  },
);

test.each(Object.keys(LINKS) as (keyof typeof LINKS)[])('with %s, the guard does not trip by mistake', async (link) => {
  const { motions, ...faults } = await endure(simulatorPeer, link, 2);
  expect(faults).toEqual({ failed: 0, trips: 0 });
  expect(motions).toBeGreaterThan(30);
});
