// Only PowerShell names a device's driver in the same words in every language of Windows.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import { promisify } from 'node:util';
import * as z from 'zod';
import { BOOTLOADER_ID, listProblemDevices, NXT_ID, type WindowsDevice } from '#main/platform/windows-devices';

const TIMEOUT_MS = 20_000;

/** Cmdlets only, which a school's constrained language mode allows, and no double quote to be lost on the way. */
const QUERY = [
  "$ErrorActionPreference = 'Stop';",
  `$found = Get-CimInstance Win32_PnPEntity | Where-Object PNPDeviceID -match '${NXT_ID}|${BOOTLOADER_ID}' |`,
  "Select-Object PNPDeviceID, Service, @{ Name = 'Code'; Expression = { [int]$_.ConfigManagerErrorCode } };",
  'ConvertTo-Json -Compress -InputObject @($found | Where-Object { $_ })',
].join(' ');

const devicesSchema = z.array(z.object({ PNPDeviceID: z.string(), Service: z.string().nullable(), Code: z.int() }));

async function askPowerShell(systemRoot: string, env: NodeJS.ProcessEnv): Promise<WindowsDevice[]> {
  const powerShell = join(systemRoot, 'System32', 'WindowsPowerShell', 'v1.0', 'powershell.exe');
  const args = ['-NoProfile', '-NonInteractive', '-Command', QUERY];
  const running = promisify(execFile)(powerShell, args, { env, windowsHide: true, timeout: TIMEOUT_MS });
  running.child.stdin?.end();
  return devicesSchema.parse(JSON.parse((await running).stdout.trim()));
}

/** Where a school bars PowerShell, the devices with a problem are better than nothing. */
export function listWindowsDevices(env: NodeJS.ProcessEnv): Promise<WindowsDevice[]> {
  const systemRoot = env.SystemRoot ?? 'C:\\Windows';
  return askPowerShell(systemRoot, env).catch(async (error: unknown) => {
    const troubled = await listProblemDevices(systemRoot);
    if (troubled.length === 0) throw error;
    return troubled;
  });
}
