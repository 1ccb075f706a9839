// What each state of a check means, and the one thing to do about it.
import type { Advice, Check, CheckId, CheckStates, Remedy } from './doctor';

const ok = (title: string): Advice => ({ status: 'ok', title });
const skipped = (title: string): Advice => ({ status: 'skipped', title });
const failed = (title: string, next: string, remedy?: Remedy): Advice => ({
  status: 'failed',
  title,
  next,
  ...(remedy && { remedy }),
});

const CHANGE_TO_WINUSB = 'Change the driver of 0694:0002 to WinUSB, with Zadig.';

export const ADVICE: { [Id in CheckId]: Record<CheckStates[Id], Advice> } = {
  home: {
    writable: ok('The home folder can be written'),
    unusable: failed('The home folder cannot be written', 'Set ROBOT_HOME to a folder that you can write.'),
    'settings-damaged': failed('The settings cannot be read, so nothing may move', 'Correct or delete settings.json.'),
  },
  hub: {
    running: ok('The hub is running'),
    'stop-latched': {
      status: 'warning',
      title: 'The hub is running, and STOP is latched',
      next: 'When the robot may move again, release STOP in the app or with "robot-nxt-control release".',
    },
    'not-checked': skipped('The hub was not started'),
    unavailable: failed(
      'The hub cannot be reached',
      'Quit the app, or run "robot-nxt-control hub stop", and try again.',
    ),
  },
  library: {
    loaded: ok('The USB library loads, and needs no libusb DLL'),
    missing: failed(
      'The USB library does not load',
      'Reinstall the app. A libusb DLL is not needed, and will not help.',
    ),
    'not-needed': skipped('This connection needs no USB library'),
    'not-checked': skipped('The USB library was not checked'),
  },
  driver: {
    ready: ok('The brick is on USB, and opens'),
    'several-bricks': {
      status: 'warning',
      title: 'Several bricks are on USB',
      next: 'Pick one in the app, or name it in NXT_CONNECTION.',
    },
    'not-found': failed(
      'The brick is not on USB',
      'Switch it on with the orange button and plug it in. If it is, try another cable.',
    ),
    'no-bus': failed(
      'This system has no USB, as in a container, WSL or a virtual machine',
      'Run on the computer that the brick is plugged into, or use the simulator (NXT_CONNECTION=sim).',
    ),
    'no-driver': failed('The brick has no driver', 'Install WinUSB for 0694:0002, with Zadig.', 'zadig'),
    'libusb-driver': failed('The brick has libusbK or libusb0, and needs WinUSB', CHANGE_TO_WINUSB, 'zadig'),
    'lego-driver': failed("The brick has another driver, probably LEGO's older one", CHANGE_TO_WINUSB, 'zadig'),
    'wrong-driver': failed('The brick does not have the WinUSB driver', CHANGE_TO_WINUSB, 'zadig'),
    'driver-blocked': failed("Windows will not load the brick's driver", CHANGE_TO_WINUSB, 'zadig'),
    disabled: failed('The brick is disabled in Windows', 'Enable it in Device Manager.', 'enable-device'),
    'device-failed': failed('Windows could not start the brick', 'Plug it into another USB port, without a USB hub.'),
    'in-use': failed('Another program has the brick open', 'Close NXT-G, BricxCC or the Python server.'),
    'no-permission': failed('This user may not open the brick', 'Install the udev rule.', 'udev-rule'),
    'rule-not-applied': failed(
      'The udev rule is installed, but this user may not open the brick',
      'Plug the brick in again, while logged in at this computer itself and not over SSH.',
    ),
    'firmware-update-mode': failed(
      'A device that may be an NXT is in firmware-update mode (03EB:6124; the brick clicks)',
      'Restore its firmware with the software that came with it. Do not use Zadig on it.',
    ),
    'open-failed': failed('The brick is on USB, but does not open', 'Unplug it, and plug it in again.'),
    'not-needed': skipped('This connection needs no USB driver'),
    'not-checked': skipped('The driver was not checked'),
  },
  brick: {
    answers: ok('The brick answers'),
    silent: failed('The brick does not answer', 'Switch it off and on again, and check its connection.'),
    'cannot-ask': { status: 'failed', title: 'The brick could not be asked' },
    'not-checked': skipped('The brick was not asked'),
  },
};

export function check<Id extends CheckId>(id: Id, state: CheckStates[Id], detail?: string): Check<Id> {
  return { id, state, ...ADVICE[id][state], ...(detail && { detail }) };
}
