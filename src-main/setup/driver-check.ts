// Why a brick that the hub has tried to open did not.
import {
  judgeWindowsDevices,
  type DriverFinding,
  type WindowsDevice,
} from '#main/devices/nxt/transports/windows-devices';
import type { Machine } from './machine';
import { hasUdevRule } from './udev';
import { listWindowsDevices } from './windows-devices';

/** What the system can add to the hub's account. It is asked only after opening has failed. */
export interface SystemProbes {
  platform: NodeJS.Platform;
  windowsDevices: () => Promise<WindowsDevice[]>;
  hasUdevRule: () => Promise<boolean>;
}

export function systemProbes({ platform, env }: Machine): SystemProbes {
  return { platform, windowsDevices: () => listWindowsDevices(env), hasUdevRule: () => hasUdevRule() };
}

/** list_bricks gives problems as text, and BRICK_NOT_FOUND has several causes. */
const PROBLEMS: [RegExp, DriverFinding['state']][] = [
  [/^WRONG_DRIVER/, 'wrong-driver'],
  [/^BRICK_IN_USE/, 'in-use'],
  [/^ACCESS_DENIED/, 'no-permission'],
  [/^FIRMWARE_UPDATE_MODE/, 'firmware-update-mode'],
  [/^BRICK_NOT_FOUND: This system has no USB bus/, 'no-bus'],
  [/^BRICK_NOT_FOUND: (No NXT is|The NXT \w+ is not) on USB/, 'not-found'],
  [/^BRICK_NOT_FOUND: \S+ opened, but/, 'ready'],
];

async function askWindows(hubs: DriverFinding, probes: SystemProbes, serial?: string): Promise<DriverFinding> {
  const devices = await probes.windowsDevices().catch(() => undefined);
  if (!devices) return { ...hubs, detail: `${hubs.detail ?? ''} PowerShell could not list the drivers.`.trim() };
  const seen = judgeWindowsDevices(devices, serial);
  if (!seen) return hubs;
  if (seen.state !== 'ready') return seen;
  // It has WinUSB, so Zadig would not help.
  return hubs.state === 'in-use' ? hubs : { state: 'open-failed', detail: seen.detail };
}

/** `problem` is the hub's, as `CODE: message`. Without one, the hub saw no such brick. */
export async function explainUnopened(
  problem: string | undefined,
  probes: SystemProbes,
  serial?: string,
): Promise<DriverFinding> {
  const known = problem === undefined ? 'not-found' : PROBLEMS.find(([pattern]) => pattern.test(problem))?.[1];
  const isUnknown = known === undefined || (known === 'no-permission' && probes.platform !== 'linux');
  // The message of a denial is about udev.
  const finding: DriverFinding = isUnknown
    ? { state: 'open-failed', detail: known ? 'Access was denied.' : problem }
    : { state: known };
  if (finding.state === 'ready') return finding;
  if (probes.platform === 'win32') return askWindows(finding, probes, serial);
  return finding.state === 'no-permission' && (await probes.hasUdevRule()) ? { state: 'rule-not-applied' } : finding;
}
