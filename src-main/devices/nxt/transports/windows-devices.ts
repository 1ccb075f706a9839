// What Windows knows of a brick that the usb package cannot open, or does not even list: it lists only devices whose
// driver has started.
import { execFile } from 'node:child_process';
import { join } from 'node:path';
import type { CheckStates } from '#shared/setup/doctor';

export const NXT_ID = 'VID_0694&PID_0002';
export const BOOTLOADER_ID = 'VID_03EB&PID_6124';
const TIMEOUT_MS = 10_000;

/** Device Manager's codes. */
const CODE = { working: 0, disabled: 22, noDriver: [1, 18, 28], unplugged: 45, driverNotLoaded: [39, 48, 52] };

export interface WindowsDevice {
  PNPDeviceID: string;
  /** The driver, where it is known. */
  Service?: string | null;
  Code: number;
}

export interface DriverFinding {
  state: CheckStates['driver'];
  detail?: string;
}

/**
 * The USB devices that Device Manager marks, or none if pnputil cannot say. It is much quicker than PowerShell. Its
 * labels are translated, so only the values are read.
 */
export async function listProblemDevices(systemRoot: string): Promise<WindowsDevice[]> {
  const options = { encoding: 'latin1', windowsHide: true, timeout: TIMEOUT_MS } as const;
  const listing = await new Promise<string>((resolve) => {
    const pnputil = join(systemRoot, 'System32', 'pnputil.exe');
    execFile(pnputil, ['/enum-devices', '/problem'], options, (_, stdout) => resolve(stdout));
  }).catch(() => '');
  return listing.split(/\n\s*\n/).flatMap((block) => {
    const id = /USB\\VID_\S+/i.exec(block)?.[0];
    const code = /\b(\d+) \(0x[0-9A-F]+\)/i.exec(block)?.[1];
    return id && code ? { PNPDeviceID: id, Code: Number(code) } : [];
  });
}

function stateOf({ Service: service, Code: code }: WindowsDevice): CheckStates['driver'] {
  if (code === CODE.disabled) return 'disabled';
  if (CODE.noDriver.includes(code)) return 'no-driver';
  if (CODE.driverNotLoaded.includes(code)) return 'driver-blocked';
  if (service === undefined) return 'device-failed';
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
  const bricks = present(NXT_ID, serial);
  const brick = bricks.find((device) => stateOf(device) !== 'ready') ?? bricks[0];
  if (!brick) return present(BOOTLOADER_ID).length > 0 ? { state: 'firmware-update-mode' } : undefined;
  const driver = brick.Service === undefined ? '' : `Driver: ${brick.Service || 'none'}. `;
  return { state: stateOf(brick), detail: `${driver}Problem code: ${brick.Code}.` };
}
