// The robots that a client's tools reach.
import { ROBOT_NAMES, type RobotName } from '#shared/behaviors/robots';
import { deviceOf, isToolName, MAIN_DEVICE, MANIFESTS, TOOLS } from '#shared/catalog';
import { RobotError } from '#shared/errors';
import type { Client } from './device';

export function robotsOf({ tools }: Pick<Client, 'tools'>): RobotName[] {
  const devices = tools
    ?.filter(isToolName)
    .filter((tool) => !TOOLS[tool].stops)
    .map(deviceOf);
  return ROBOT_NAMES.filter((name) => devices?.includes(name) ?? true);
}

export const firstRobotOf = (client: Client): RobotName => robotsOf(client)[0] ?? MAIN_DEVICE;

export function chooseRobot(client: Client, robot = firstRobotOf(client)): RobotName {
  if (robotsOf(client).includes(robot)) return robot;
  throw new RobotError(
    'ACCESS_DENIED',
    `This server has no tools for the ${MANIFESTS[robot].label}. Ask the person to add ${robot} to its toolsets.`,
  );
}
