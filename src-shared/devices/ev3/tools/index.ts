import { brickTools } from './brick-tools';
import { driveTools } from './drive-tools';

/** What hosts get. */
export const ev3Tools = { ...driveTools, ...brickTools };

export { ev3WindowTools } from './window-tools';
