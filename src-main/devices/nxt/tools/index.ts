import { connectionHandlers } from './connection-handlers';
import type { Handlers } from './context';
import { fileHandlers } from './file-handlers';
import { guardHandlers } from './guard-handlers';
import { moveHandlers } from './move-handlers';
import { panelHandlers } from './panel-handlers';
import { programHandlers } from './program-handlers';
import { robotHandlers } from './robot-handlers';
import { runHandlers } from './run-handlers';
import { sensorHandlers } from './sensor-handlers';
import { simulatorHandlers } from './simulator-handlers';
import { stateHandlers } from './state-handlers';
import { stopHandlers } from './stop-handlers';
import { untilHandlers } from './until-handlers';

export const HANDLERS: Handlers = {
  ...connectionHandlers,
  ...fileHandlers,
  ...guardHandlers,
  ...moveHandlers,
  ...panelHandlers,
  ...programHandlers,
  ...robotHandlers,
  ...runHandlers,
  ...sensorHandlers,
  ...simulatorHandlers,
  ...stateHandlers,
  ...stopHandlers,
  ...untilHandlers,
};
