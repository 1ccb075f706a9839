import { driverSuite } from '../driver/index.suite';
import { firmwarePeer } from '../support/firmware-peer';

driverSuite(firmwarePeer);
