// Ids, service names and problem codes are the same in every language of Windows, unlike pnputil's output.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import type { CheckStates } from '#shared/setup/doctor';

const NXT = 'VID_0694&PID_0002';
const BOOTLOADER = 'VID_03EB&PID_6124';
const TIMEOUT_MS = 20_000;

/** Cmdlets only, which a school's constrained language mode allows, and no double quote to be lost on the way. */
const QUERY = [
  "$ErrorActionPreference = 'Stop';",
  `$found = Get-CimInstance Win32_PnPEntity | Where-Object PNPDeviceID -match '${NXT}|${BOOTLOADER}' |`,
  "Select-Object PNPDeviceID, Service, @{ Name = 'Code'; Expression = { [int]$_.ConfigManagerErrorCode } };",
  'ConvertTo-Json -Compress -InputObject @($found | Where-Object { $_ })',
].join(' ');

const devicesSchema = z.array(z.object({ PNPDeviceID: z.string(), Service: z.string().nullable(), Code: z.int() }));
export type WindowsDevice = z.output<typeof devicesSchema>[number];

/** Device Manager's codes. */
const CODE = { working: 0, disabled: 22, noDriver: 28, unplugged: 45, driverNotLoaded: [39, 48, 52] };

export interface DriverFinding {
  state: CheckStates['driver'];
  detail?: string;
}

export async function listWindowsDevices(env: NodeJS.ProcessEnv): Promise<WindowsDevice[]> {
  const powerShell = join(env.SystemRoot ?? 'C:\\Windows', 'System32', 'WindowsPowerShell', 'v1.0', 'powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', QUERY];
  const running = promisify(execFile)(powerShell, args, { env, windowsHide: true, timeout: TIMEOUT_MS });
  running.child.stdin?.end();
  return devicesSchema.parse(JSON.parse((await running).stdout.trim()));
}

function stateOf({ Service: service, Code: code }: WindowsDevice): CheckStates['driver'] {
  if (code === CODE.disabled) return 'disabled';
  if (code === CODE.noDriver) return 'no-driver';
  if (CODE.driverNotLoaded.includes(code)) return 'driver-blocked';
  if (!service) return 'no-driver';
  if (code !== CODE.working) return 'device-failed';
  if (/^winusb$/i.test(service)) return 'ready';
  return /^libusb[k0]$/i.test(service) ? 'libusb-driver' : 'lego-driver';
}

/** What is wrong with the first brick that has something wrong. Undefined if Windows sees none. */
export function judgeWindowsDevices(devices: WindowsDevice[], serial = ''): DriverFinding | undefined {
  const present = (...parts: string[]): WindowsDevice[] =>
    devices.filter(
      ({ PNPDeviceID: id, Code: code }) =>
        code !== CODE.unplugged && parts.every((part) => id.toUpperCase().includes(part)),
    );
  const bricks = present(NXT, serial);
  const brick = bricks.find((device) => stateOf(device) !== 'ready') ?? bricks[0];
  if (brick)
    return { state: stateOf(brick), detail: `Driver: ${brick.Service || 'none'}. Problem code: ${brick.Code}.` };
  return present(BOOTLOADER).length > 0 ? { state: 'firmware-update-mode' } : undefined;
}
