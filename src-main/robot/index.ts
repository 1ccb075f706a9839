import { jointHandlers } from './joints';
import { motorHandlers } from './motor-handlers';
import { pathHandlers } from './paths';
import { profileHandlers } from './profile-handlers';

/** The handlers of the tools that every robot gets. A device gives them its `RobotContext`. */
export const robotHandlers = { ...motorHandlers, ...pathHandlers, ...profileHandlers, ...jointHandlers };
