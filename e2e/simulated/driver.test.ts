import { driverSuite } from '../driver/index.suite';
import { simulatorPeer } from '../support/simulator-peer';

driverSuite(simulatorPeer);
