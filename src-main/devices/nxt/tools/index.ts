import { robotHandlers } from '#main/robot';
import { connectionHandlers } from './connection-handlers';
import type { Handlers } from './context';
import { fileHandlers } from './file-handlers';
import { guardHandlers } from './guard-handlers';
import { motionHandlers } from './motion-handlers';
import { panelHandlers } from './panel-handlers';
import { programHandlers } from './program-handlers';
import { sensorHandlers } from './sensor-handlers';
import { simulatorHandlers } from './simulator-handlers';
import { stateHandlers } from './state-handlers';
import { stopHandlers } from './stop-handlers';

export const HANDLERS: Handlers = {
  ...robotHandlers,
  ...motionHandlers,
  ...connectionHandlers,
  ...fileHandlers,
  ...guardHandlers,
  ...panelHandlers,
  ...programHandlers,
  ...sensorHandlers,
  ...simulatorHandlers,
  ...stateHandlers,
  ...stopHandlers,
};
