import { describe } from 'vitest';
import type { BodyFactory } from '../support/bodies';
import { drivingSuite } from './driving.suite';
import { jointSuite } from './joints.suite';

/** What every wheeled robot gets. It runs unchanged on each body. */
export function robotLayerSuite(name: string, createBody: BodyFactory) {
  describe(`the robot layer on ${name}`, () => {
    drivingSuite(createBody);
    jointSuite(createBody);
  });
}
