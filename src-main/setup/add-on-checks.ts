import { ADD_ON_NAMES, ADD_ONS, type AddOnName } from '#shared/add-ons';
import { formatError } from '#shared/errors';
import type { DeviceCheck } from '#shared/setup/doctor';
import type { ToolInput, ToolName, ToolOutput } from '#shared/tools/catalog';
import { HubClient } from '#main/hub/socket/client';
import { checkEv3 } from './ev3-check';
import type { Machine } from './machine';
import { checkMicrobit } from './microbit-check';
import { checkNetworkTables } from './networktables-check';
import { checkSiemensNx } from './nx-check';

export type CallAsHost = <Name extends ToolName>(tool: Name, args: ToolInput<Name>) => Promise<ToolOutput<Name>>;
/** It moves and changes nothing. An error that it throws is a failed check. */
export type AddOnCheck = (call: CallAsHost, machine: Machine) => Promise<Omit<DeviceCheck, 'device'>>;

const CHECKS: Partial<Record<AddOnName, AddOnCheck>> = {
  ev3: checkEv3,
  microbit: checkMicrobit,
  networktables: checkNetworkTables,
  'siemens-nx': checkSiemensNx,
};

export async function checkAddOns(isOn: (toolset: string) => boolean, machine: Machine): Promise<DeviceCheck[]> {
  const hub = new HubClient({ name: () => 'doctor', role: 'host', env: machine.env });
  const call: CallAsHost = async (tool, args) => (await hub.request('call', { tool, args })) as ToolOutput<typeof tool>;
  const checks = ADD_ON_NAMES.filter(isOn).flatMap(
    (device) =>
      CHECKS[device]?.(call, machine).then(
        (found): DeviceCheck => ({ device, ...found }),
        (error: unknown): DeviceCheck => ({
          device,
          status: 'failed',
          title: `${ADD_ONS[device].label} cannot be used`,
          next: formatError(error),
        }),
      ) ?? [],
  );
  return Promise.all(checks).finally(() => hub.disconnect());
}
