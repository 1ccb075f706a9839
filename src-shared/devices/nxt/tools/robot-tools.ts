import * as z from 'zod';
import { motorTools, robotTools } from '../../../robot/tools';
import { MOTOR_PORTS, SENSOR_TYPES } from '../ports';
import * as f from './fields';

const kind = { prefix: '', ports: MOTOR_PORTS, sensorTypes: SENSOR_TYPES, tool: f.nxtTool };
const robot = robotTools(kind);
const { get_robot_profile: get, set_robot_profile: set } = robot;
const sensors = z.string().max(200).optional().describe('All sensors, such as 1:touch,4:ultrasonic. Empty for none.');

export const { jog, ...commonMotorTools } = motorTools(kind);

/** The NXT cannot tell which sensor is on a port, so its profile says that too. */
export const nxtRobotTools = {
  ...robot,
  get_robot_profile: { ...get, output: get.output.extend({ sensors: f.text }) },
  set_robot_profile: { ...set, input: set.input.extend({ sensors }), output: set.output.extend({ sensors: f.text }) },
};
