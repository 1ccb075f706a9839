// The robot layer's tools, under the EV3's names.
import { motorTools, robotTools, withPrefix } from '../../../robot/tools';
import type { defineTool } from '../../../tools/definition';
import { EV3_MOTOR_PORTS, EV3_SENSOR_TYPES } from '../ports';
import * as f from './fields';

const tool: typeof defineTool = ({ title, description, ...rest }) =>
  f.ev3Tool({ ...rest, title: `${title} (EV3)`, description: `EV3: ${description}` });

const kind = {
  prefix: 'ev3_',
  ports: EV3_MOTOR_PORTS,
  sensorTypes: EV3_SENSOR_TYPES,
  tool,
  fixed: { brake: 'The EV3 always brakes, and does not hold.', regulated: 'The EV3 always regulates.' },
};

const { jog, ...motors } = motorTools(kind);
/** `ev3_drive_distance` and `ev3_turn` stand for these two. */
const { drive_distance: _distance, turn_in_place: _turn, ...robot } = robotTools(kind);

export const ev3Jog = jog;
export const ev3RobotTools = withPrefix('ev3_', { ...motors, ...robot });
