import { describe } from 'vitest';
import { robotLayerSuite } from '../robot/index.suite';
import { sshBody } from '../support/bodies';
import { HAS_EV3_PEER } from '../support/ev3-peer';

describe.runIf(HAS_EV3_PEER)('behind OpenSSH', () => {
  robotLayerSuite('an EV3', sshBody);
});
