import { robotLayerSuite } from '../robot/index.suite';
import { dryRunBody, nxtBody, stockBody } from '../support/bodies';
import { simulatorPeer } from '../support/simulator-peer';

robotLayerSuite('the simulated NXT', nxtBody(simulatorPeer));
robotLayerSuite("the EV3's dry run", dryRunBody);
robotLayerSuite("an EV3 with LEGO's firmware", stockBody(2));
robotLayerSuite("an EV3 with LEGO's firmware over Bluetooth", stockBody(30));
