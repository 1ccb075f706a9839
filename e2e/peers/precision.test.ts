// In virtual time, so these results do not depend on the machine.
import { expect, test } from 'vitest';
import { firmwarePeer } from '../support/firmware-peer';
import { measureMove } from '../support/moves';
import {
  measureBaseline,
  measureGrid,
  measureRandomLoads,
  measureSlowLink,
  settleRatio,
  worstOf,
} from '../support/precision';
import { createRig } from '../support/rig';

test('the grid lands within 1 degree, overshoots by at most 2, and settles in 0.55 of the baseline time', async () => {
  const grid = await measureGrid();
  const worst = worstOf(grid);
  expect(worst).toMatchObject({ moves: 80, unfinished: 0 });
  expect(worst.error).toBeLessThanOrEqual(1);
  expect(worst.overshoot).toBeLessThanOrEqual(2);
  expect(settleRatio(grid, await measureBaseline())).toBeLessThanOrEqual(0.55);
  for (const { move, score } of grid) {
    expect(score.topSpeed).toBeLessThan(Math.abs(move.power) * 9.9 + 30);
    expect(Math.abs(score.reportError)).toBeLessThanOrEqual(0.6);
  }
});

test('random batteries, inertia, friction and weights end within 2 degrees and overshoot by at most 5', async () => {
  const worst = worstOf(await measureRandomLoads(150));
  expect(worst.unfinished).toBe(0);
  expect(worst.error).toBeLessThanOrEqual(2);
  expect(worst.overshoot).toBeLessThanOrEqual(5);
});

test.each(['bluetooth', 'jitter'] as const)(
  'with %s and no guard, every move finishes within 5 degrees, without oscillating',
  async (kind) => {
    const worst = worstOf(await measureSlowLink(kind, 'off'));
    expect(worst.unfinished).toBe(0);
    expect(worst.error).toBeLessThanOrEqual(5);
    // Past the target and back is two swings, and a second stall on the way back makes three.
    expect(worst.swings).toBeLessThanOrEqual(kind === 'jitter' ? 3 : 2);
  },
);

test.each(['bluetooth', 'jitter'] as const)('with %s the guard lands every move within 1 degree', async (kind) => {
  const worst = worstOf(await measureSlowLink(kind));
  expect(worst.unfinished).toBe(0);
  expect(worst.error).toBeLessThanOrEqual(1);
  expect(worst.overshoot).toBeLessThanOrEqual(2);
});

test.each([{ friction: 0.6 }, { inertia: 0.05 }, { friction: 0.3, inertia: 0.02 }])(
  'past the promised loads (%j) the result is still true',
  async (load) => {
    const score = await measureMove(await createRig(firmwarePeer), { degrees: 200, power: 75, load });
    expect(Math.abs(score.reportError)).toBeLessThanOrEqual(1);
    expect(score.ok).toBe(Math.abs(score.error) <= 2);
  },
);
