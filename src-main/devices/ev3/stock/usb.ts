// LEGO's firmware is a HID device, which needs no driver. Other firmwares have the same USB id and are not, so the
// list of all USB devices says why a brick is missing.
import { access, constants } from 'node:fs/promises';
import { messageOf, RobotError } from '#shared/errors';
import { EV3_UDEV_COMMAND } from '#shared/setup/guides';
import { isSystemError } from '#main/platform/system-errors';
import type { Wire } from './wire';

interface Ids {
  vendorId: number;
  productId: number;
}

export interface HidDevice {
  on(event: 'data', listener: (report: Buffer) => void): unknown;
  on(event: 'error', listener: (error: unknown) => void): unknown;
  write(report: Buffer): Promise<number>;
  close(): Promise<void>;
}

export interface Usb {
  listHid(): Promise<(Ids & { path?: string; serialNumber?: string })[]>;
  openHid(path: string): Promise<HidDevice>;
  listAll(): Promise<(Ids & { readonly productName?: string | null })[]>;
  /** The HID library does not say why a device will not open. */
  isForbidden(path: string): Promise<boolean>;
}

export interface UsbBrick {
  /** The Bluetooth address, in 12 hex digits. */
  serial: string;
  path: string;
}

const LEGO = 0x0694;
const Product = { brick: 0x0005, updateMode: 0x0006 };
/** Behind a USB 1.1 hub, reports have this size in place of 1024 bytes. */
const SLOW_REPORT_BYTES = 64;

export async function loadUsb(): Promise<Usb> {
  const { default: hid } = await import('node-hid');
  return {
    // The native part loads at the first call. Product 0 is any, and other makers' devices are left alone.
    listHid: async () => hid.devicesAsync(LEGO, 0),
    openHid: (path) => hid.HIDAsync.open(path),
    listAll: async () => (await import('usb')).usb.getDevices(),
    isForbidden: (path) =>
      access(path, constants.R_OK | constants.W_OK).then(
        () => false,
        (error: unknown) => path.startsWith('/dev/') && isSystemError(error, 'EACCES'),
      ),
  };
}

export const inUse = (): RobotError =>
  new RobotError(
    'BRICK_IN_USE',
    "Another program is using the EV3. Close it: LEGO's EV3 Classroom, Lab or Home, Scratch Link, or another server.",
  );

const isLego = (productId: number) => (device: Ids) => device.vendorId === LEGO && device.productId === productId;

function nameOf(device: { readonly productName?: string | null }): string {
  try {
    return device.productName ?? '';
  } catch {
    // Asking can mean opening it.
    return '';
  }
}

async function explainAbsence(usb: Usb, hids: Ids[]): Promise<RobotError> {
  const all = await usb.listAll().catch(() => []);
  if ([...hids, ...all].some(isLego(Product.updateMode)))
    return new RobotError(
      'FIRMWARE_UPDATE_MODE',
      "The EV3 is in firmware-update mode, and its screen says Updating. Take its battery out and put it back. If it still says so, finish the update with LEGO's software.",
    );
  const names = all.filter(isLego(Product.brick)).map(nameOf);
  if (names.some((name) => /ev3dev/i.test(name)))
    return new RobotError(
      'OTHER_FIRMWARE',
      "The EV3 on USB runs ev3dev from an SD card, as EV3 MicroPython does. Connect to it by its network address, or switch it off and take the card out to start LEGO's firmware.",
    );
  if (names.some((name) => /pybricks/i.test(name)))
    return new RobotError(
      'OTHER_FIRMWARE',
      "The EV3 on USB runs Pybricks, which has another protocol. Restore LEGO's firmware with LEGO's software, or start ev3dev from an SD card.",
    );
  if (names.includes('EV3'))
    return new RobotError(
      'BRICK_IN_USE',
      'Another program has taken the EV3 over, or has changed its driver. Close that program, and plug the brick in again. If Zadig gave it WinUSB, uninstall it in Device Manager first.',
    );
  if (names.length > 0)
    return new RobotError(
      'OTHER_FIRMWARE',
      "An EV3 is on USB, but not as LEGO's firmware presents it. If it has an SD card, switch it off and take that out. Otherwise close other programs, and plug it in again.",
    );
  return new RobotError(
    'BRICK_NOT_FOUND',
    'No EV3 is on USB. Switch it on, wait for its menu, and use its small port marked PC, with a cable that carries data.',
  );
}

/** There is at least one, or it throws the reason. */
export async function findUsbBricks(load: () => Promise<Usb>): Promise<{ usb: Usb; bricks: UsbBrick[] }> {
  const { usb, hids } = await load()
    .then(async (loaded) => ({ usb: loaded, hids: await loaded.listHid() }))
    .catch((error: unknown) => {
      if (error instanceof RobotError) throw error;
      const cause = messageOf(error).split('\n')[0];
      const advice = 'On Linux it needs the packages libusb-1.0-0 and libudev1. Otherwise reinstall the app.';
      throw new RobotError('LIBRARY_UNAVAILABLE', `The HID library did not load (${cause}). ${advice}`);
    });
  const bricks = hids
    .filter(isLego(Product.brick))
    .flatMap(({ path, serialNumber = '' }) => (path ? { path, serial: serialNumber.toUpperCase() } : []));
  if (bricks.length === 0) throw await explainAbsence(usb, hids);
  return { usb, bricks };
}

export function chooseUsbBrick(bricks: UsbBrick[], serial: string | undefined): UsbBrick {
  const [first, second] = bricks.filter((brick) => serial === undefined || brick.serial === serial);
  if (first && !second) return first;
  const names = bricks.map((brick) => `usb:${brick.serial}`).join(', ');
  throw first
    ? new RobotError('SEVERAL_BRICKS', `Several EV3s are on USB. Set EV3_CONNECTION to one of: ${names}.`)
    : new RobotError('BRICK_NOT_FOUND', `The EV3 ${serial} is not on USB, only ${names}. Plug it in and switch it on.`);
}

export async function openUsb(usb: Usb, { path }: UsbBrick): Promise<Wire> {
  const device = await usb.openHid(path).catch(async () => {
    if (!(await usb.isForbidden(path))) throw inUse();
    throw new RobotError(
      'ACCESS_DENIED',
      `This user may not open the EV3. Run this in a terminal, and plug it in again: ${EV3_UDEV_COMMAND}`,
    );
  });
  let onFailure: ((error: unknown) => void) | undefined;
  return {
    isStream: false,
    listen(events) {
      onFailure = (error) => events.onBroken(error);
      device.on('error', onFailure);
      device.on('data', (report) => {
        if (report.length !== SLOW_REPORT_BYTES) return events.onPacket(report);
        const advice = 'Plug it straight into the computer, or into a USB 2 hub.';
        events.onBroken(new RobotError('BRICK_ERROR', `The EV3 is on a USB 1.1 link, which is too narrow. ${advice}`));
      });
    },
    // The 0 says that the device has no report ids.
    send: (packet) => void device.write(Buffer.from([0, ...packet])).catch(onFailure),
    close: () => void device.close().catch(() => {}),
  };
}
