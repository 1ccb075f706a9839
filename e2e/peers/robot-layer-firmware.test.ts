import { expect, test } from 'vitest';
import { robotLayerSuite } from '../robot/index.suite';
import { nxtBody } from '../support/bodies';
import { firmwarePeer } from '../support/firmware-peer';
import { FIGURES, measureArc, measureClosure } from '../support/paths';

robotLayerSuite("the NXT's firmware", nxtBody(firmwarePeer));

test.each([40, 100])('at power %d, the robot stays within 5 mm of a 20 cm arc', async (power) => {
  expect(await measureArc(firmwarePeer, power)).toBeLessThanOrEqual(5);
});

test.each(Object.entries(FIGURES))('a %s of 2 m closes within 1 cm and 2°', async (_, { ours }) => {
  const { cm, degrees } = await measureClosure(firmwarePeer, ours, 75);
  expect(cm).toBeLessThanOrEqual(1);
  expect(degrees).toBeLessThanOrEqual(2);
});
