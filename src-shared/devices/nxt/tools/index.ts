import { brickTools } from './brick-tools';
import { connectionTools } from './connection-tools';
import { fileTools } from './file-tools';
import { motorTools } from './motor-tools';
import { moveTools } from './move-tools';
import { commonMotorTools, nxtRobotTools } from './robot-tools';
import { sensorTools } from './sensor-tools';

/** `emergency_stop` comes first, since some hosts drop the end of a long list. */
export const nxtTools = {
  ...motorTools,
  ...commonMotorTools,
  ...moveTools,
  ...nxtRobotTools,
  ...sensorTools,
  ...brickTools,
  ...connectionTools,
  ...fileTools,
};

export type NxtToolName = keyof typeof nxtTools;

/** Everyday driving, for hosts that cap the number of tools. Its listing must stay within 20 KB. */
export const NXT_CORE_TOOLS: readonly NxtToolName[] = [
  'emergency_stop',
  'run_motors',
  'stop_motors',
  'zero_motor_position',
  'move_motors_relative',
  'move_motors_absolute',
  'run_motors_until_sensor',
  'drive_distance',
  'turn_in_place',
  'drive_arc',
  'drive_to',
  'robot_pose',
  'read_sensor',
  'query_all_state',
  'play_tone',
  'connect_brick',
];
