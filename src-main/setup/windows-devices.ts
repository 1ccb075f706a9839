// Only PowerShell names a device's driver in the same words in every language of Windows.
import * as z from 'zod';
import {
  BOOTLOADER_ID,
  listProblemDevices,
  NXT_ID,
  type WindowsDevice,
} from '#main/devices/nxt/transports/windows-devices';
import { runPowerShell } from '#main/platform/powershell';

const TIMEOUT_MS = 20_000;

const QUERY = [
  `$found = Get-CimInstance Win32_PnPEntity | Where-Object PNPDeviceID -match '${NXT_ID}|${BOOTLOADER_ID}' |`,
  "Select-Object PNPDeviceID, Service, @{ Name = 'Code'; Expression = { [int]$_.ConfigManagerErrorCode } };",
  'ConvertTo-Json -Compress -InputObject @($found | Where-Object { $_ })',
].join(' ');

const devicesSchema = z.array(z.object({ PNPDeviceID: z.string(), Service: z.string().nullable(), Code: z.int() }));

/** Where a school bars PowerShell, the devices with a problem are better than nothing. */
export function listWindowsDevices(env: NodeJS.ProcessEnv): Promise<WindowsDevice[]> {
  const systemRoot = env.SystemRoot ?? 'C:\\Windows';
  return runPowerShell(systemRoot, QUERY, env, TIMEOUT_MS)
    .then((text) => devicesSchema.parse(JSON.parse(text.trim())))
    .catch(async (error: unknown) => {
      const troubled = await listProblemDevices(systemRoot);
      if (troubled.length === 0) throw error;
      return troubled;
    });
}
