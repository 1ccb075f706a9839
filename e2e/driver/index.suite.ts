import { describe } from 'vitest';
import type { PeerFactory } from '../support/peer';
import { fileSuite } from './files.suite';
import { forceSuite } from './force.suite';
import { guardSuite } from './guard.suite';
import { linkSuite } from './link.suite';
import { motionSuite } from './motion.suite';
import { panelSuite } from './panel.suite';
import { programSuite } from './programs.suite';
import { robotSuite } from './robot.suite';
import { safetySuite } from './safety.suite';
import { sensorSuite } from './sensors.suite';
import { windowSuite } from './window.suite';

const SUITES = {
  linkSuite,
  sensorSuite,
  motionSuite,
  robotSuite,
  safetySuite,
  guardSuite,
  forceSuite,
  fileSuite,
  programSuite,
  panelSuite,
  windowSuite,
};

/** Runs on our simulator and on the real firmware. Where the two differ, the firmware is right. */
export function driverSuite(createPeer: PeerFactory) {
  describe.each(Object.entries(SUITES))('%s', (_, suite) => {
    suite(createPeer);
  });
}
