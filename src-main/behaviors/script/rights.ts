// A script may use what whoever started it may.
import type { Method } from '#shared/behaviors/methods';
import { deviceOf, isToolName, MAIN_DEVICE, MANIFESTS, TOOLS, type ToolName } from '#shared/catalog';
import type { Client } from '#main/hub/device';

export type Rights = Pick<Client, 'tools'>;

/** Why the tool is refused, if it is. A script may always stop what it has started. */
export function refusalOf({ tools }: Rights, tool: ToolName): string | undefined {
  const device = deviceOf(tool);
  const mayStop = TOOLS[tool].stops && tools?.some((other) => isToolName(other) && deviceOf(other) === device);
  if (!tools || mayStop || tools.includes(tool)) return undefined;
  return `${tool} (${MANIFESTS[device].label}) is not among this server's tools. Ask the person to add ${device} to its toolsets.`;
}

/** Whether the method goes to whichever robot the run has. */
export function isForChosenRobot({ name, device, definition }: Method): boolean {
  return device ? device === MAIN_DEVICE && !name.startsWith(`${MAIN_DEVICE}_`) : definition.effect !== 'read';
}
