import main from '../board-program/main.py';
import link from '../board-program/robot_link.py';
import outputs from '../board-program/robot_outputs.py';
import readings from '../board-program/robot_readings.py';

/** main.py is last, so that an install which is cut short leaves the person's program as it was. */
export const PROGRAM_FILES = Object.entries({
  'robot_outputs.py': outputs,
  'robot_readings.py': readings,
  'robot_link.py': link,
  'main.py': main,
}).map(([name, source]) => ({ name, bytes: Buffer.from(source) }));
