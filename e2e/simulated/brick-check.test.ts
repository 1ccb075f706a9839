// A real hub over a fake USB bus, and stand-ins for PowerShell and pkexec that are started as the real ones are.
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { BrickCheckRequest } from '#shared/setup/doctor';
import { UDEV_RULE } from '#shared/setup/guides';
import { describeReport } from '#main/cli/doctor';
import type { UsbBus } from '#main/devices/nxt/transports/usb';
import { libraryMissing } from '#main/devices/nxt/transports/usb-failures';
import { VirtualClock } from '#main/platform/virtual-clock';
import { diagnoseBrick } from '#main/setup/brick-check';
import type { SystemProbes } from '#main/setup/driver-check';
import { hasUdevRule, installUdevRule } from '#main/setup/udev';
import { listWindowsDevices } from '#main/setup/windows-devices';
import { fakePnputil } from '../support/fake-pnputil';
import { fakeBus, FakeUsbDevice } from '../support/fake-usb';
import { createHubRig } from '../support/rig';

const INCOMPATIBLE = 'claimInterface error: incompatible driver is installed for this device';
const HELD = 'claimInterface error: failed to open device (error 5)';
const DENIED = 'open error: permission denied (errno 13)';

function folderWith(scripts: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), 'system-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, script] of Object.entries(scripts)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
  }
  return folder;
}

function windows(script: string, problemCode?: number): Partial<SystemProbes> {
  const SystemRoot = folderWith({ 'System32/WindowsPowerShell/v1.0/powershell.exe': script });
  if (problemCode) fakePnputil(SystemRoot)(problemCode);
  return { platform: 'win32', windowsDevices: () => listWindowsDevices({ SystemRoot }) };
}

const printing = (...rows: object[]): string => `printf '%s\\r\\n' '${JSON.stringify(rows)}'`;
const nxt = (Service: string | null, Code: number) => ({
  PNPDeviceID: 'USB\\VID_0694&PID_0002\\001653000001',
  Service,
  Code,
});

async function bench(count = 1, usb?: () => Promise<UsbBus>) {
  const clock = new VirtualClock();
  const devices = Array.from({ length: count }, (_, index) => new FakeUsbDevice(clock, `Rover${index}`, index + 1));
  const rig = await createHubRig({ usb: usb ?? (async () => fakeBus(devices)), listSerial: async () => [] }, { clock });
  const tools: string[] = [];
  const diagnose = async (probes: Partial<SystemProbes> = {}, request: BrickCheckRequest = {}) => {
    const { call } = rig.join('check');
    const linux: SystemProbes = { platform: 'linux', windowsDevices: async () => [], hasUdevRule: async () => false };
    const report = await diagnoseBrick(
      request,
      (tool, args) => {
        tools.push(tool);
        return call(tool, args);
      },
      {
        ...linux,
        ...probes,
      },
    );
    return { ...report, states: report.checks.map(({ state }) => state) };
  };
  return { diagnose, tools, device: devices[0] as FakeUsbDevice };
}

describe('on Windows', () => {
  test.each([
    [nxt(null, 28), INCOMPATIBLE, 'no-driver', 'zadig'],
    [nxt('', 1), INCOMPATIBLE, 'no-driver', 'zadig'],
    [nxt('libusbK', 0), INCOMPATIBLE, 'libusb-driver', 'zadig'],
    [nxt('libusb0', 0), INCOMPATIBLE, 'libusb-driver', 'zadig'],
    [nxt('FANTOM', 0), INCOMPATIBLE, 'lego-driver', 'zadig'],
    [nxt('FANTOM', 39), INCOMPATIBLE, 'driver-blocked', 'zadig'],
    [nxt('libusb0', 52), INCOMPATIBLE, 'driver-blocked', 'zadig'],
    [nxt('WinUSB', 22), undefined, 'disabled', 'enable-device'],
    [nxt('WinUSB', 10), undefined, 'device-failed', undefined],
    [nxt('WinUSB', 43), undefined, 'device-failed', undefined],
    [nxt('WINUSB', 0), HELD, 'in-use', undefined],
    [nxt('WinUSB', 0), INCOMPATIBLE, 'open-failed', undefined],
    [nxt('WinUSB', 45), undefined, 'not-found', undefined],
    [
      { PNPDeviceID: 'USB\\VID_03EB&PID_6124\\5&2A', Service: 'usbser', Code: 0 },
      undefined,
      'firmware-update-mode',
      undefined,
    ],
    [
      { PNPDeviceID: 'USB\\VID_03EB&PID_6124\\5&2A', Service: null, Code: 28 },
      undefined,
      'firmware-update-mode',
      undefined,
    ],
  ])('%j, failing with %s, is %s', async (row, failure, state, remedy) => {
    const { diagnose, device } = await bench();
    device.failures.claimInterface = failure;
    device.isPlugged = failure !== undefined;
    const { states, checks, guide } = await diagnose(windows(printing(row)));
    expect(states).toEqual(['loaded', state, 'not-checked']);
    expect([checks[1].status, checks[1].remedy, guide !== undefined]).toEqual(['failed', remedy, remedy !== undefined]);
  });

  test('nothing there is not found, and a brick that opens is never told to change its driver', async () => {
    expect((await (await bench(0)).diagnose(windows(printing()))).states[1]).toBe('not-found');
    expect((await (await bench()).diagnose(windows(printing(nxt('FANTOM', 0))))).states[1]).toBe('ready');
  });

  test.each([
    [28, 'no-driver'],
    [22, 'disabled'],
    [52, 'driver-blocked'],
    [43, 'device-failed'],
  ])('where PowerShell is barred, an unlisted brick with code %i is still %s', async (code, state) => {
    const { checks } = await (await bench(0)).diagnose(windows('exit 1', code));
    expect(checks[1]).toMatchObject({ state, detail: `Problem code: ${code}.` });
  });

  test("where PowerShell is barred, the hub's account still leads to Zadig", async () => {
    const { diagnose, device } = await bench();
    device.failures.claimInterface = INCOMPATIBLE;
    const report = await diagnose(windows('exit 1'));
    expect(report.checks[1]).toMatchObject({ state: 'wrong-driver', detail: expect.stringContaining('PowerShell') });
    expect(
      describeReport({ ...report, ok: false, version: '1', platform: 'win32', home: '', hosts: [], devices: [] }),
    ).toMatch(/FAIL.*keyboard.*NXT-G.*1\. .*https:\/\/zadig\.akeo\.ie\/.*0694:0002.*To undo.*--it-note/s);
  });
});

describe('on Linux and macOS', () => {
  test.each([
    ['linux', DENIED, false, 'no-permission'],
    ['linux', DENIED, true, 'rule-not-applied'],
    ['darwin', DENIED, false, 'open-failed'],
    ['linux', 'claimInterface error: interface is busy (errno 16)', false, 'in-use'],
    ['darwin', 'claimInterface error: could not open interface for exclusive access', false, 'in-use'],
    ['linux', 'open error: device not found (errno 2)', false, 'open-failed'],
  ] as const)(
    '%s failing with "%s" (rule: %s) is %s, until it is mended',
    async (platform, failure, hasRule, state) => {
      const { diagnose, device } = await bench();
      const probes = { platform, hasUdevRule: async () => hasRule };
      for (const step of ['open', 'serialNumber'] as const) {
        device.failures[step] = failure;
        expect((await diagnose(probes)).states).toEqual(['loaded', state, 'not-checked']);
        device.failures[step] = undefined;
      }
      expect((await diagnose(probes)).states).toEqual(['loaded', 'ready', 'answers']);
    },
  );

  test('no library, no bus, no brick, update mode and a silent brick are told apart', async () => {
    const noLibrary = await bench(0, () => Promise.reject(libraryMissing('no binary')));
    expect((await noLibrary.diagnose()).states).toEqual(['missing', 'not-checked', 'not-checked']);
    const noBus = await bench(0, async () => ({ getDevices: () => Promise.reject(new Error('not found')) }));
    expect((await noBus.diagnose()).states[1]).toBe('no-bus');
    expect((await (await bench(0)).diagnose()).states[1]).toBe('not-found');
    const { diagnose, device } = await bench();
    Object.assign(device, { isWedged: true, reset: async () => {} });
    expect((await diagnose()).states).toEqual(['loaded', 'ready', 'silent']);
    Object.assign(device, { vendorId: 0x03eb, productId: 0x6124 });
    expect((await diagnose()).states[1]).toBe('firmware-update-mode');
  });
});

test('a brick is only read, beeps only when asked, and can be named among several', async () => {
  const { diagnose, tools } = await bench(2);
  const first = await diagnose();
  expect(first.states).toEqual(['loaded', 'several-bricks', 'answers']);
  expect(first.checks[2].detail).toMatch(/^Rover0, battery \d\.\d V, firmware 1\.\d+$/);
  expect(tools).toEqual(['list_bricks', 'connect_brick', 'nxt_info']);
  const second = await diagnose({}, { connection: 'usb:001653000002', beep: true });
  expect([second.states[1], second.brick?.name, tools.at(-1)]).toEqual(['ready', 'Rover1', 'play_tone']);
  expect((await diagnose({}, { connection: 'usb:001653000003' })).states[1]).toBe('not-found');
});

describe('installing the udev rule', () => {
  test('adds it once, keeps what the file has, and applies it', async () => {
    const folder = folderWith({ pkexec: 'exec "$@"', udevadm: 'echo "$1" >> "$0.calls"' });
    const file = join(folder, '70 nxt.rules');
    writeFileSync(file, '# mine');
    expect(await hasUdevRule([file])).toBe(false);
    for (const _ of [1, 2]) await installUdevRule({ PATH: `${folder}:/usr/bin:/bin` }, file);
    expect([readFileSync(file, 'utf8'), await hasUdevRule([file])]).toEqual([`# mine\n${UDEV_RULE}\n`, true]);
    expect(readFileSync(join(folder, 'udevadm.calls'), 'utf8')).toBe('control\ntrigger\n'.repeat(2));
  });

  test.each([
    [{ pkexec: 'exit 126' }, 'CANCELLED', /nothing changed/],
    [{ pkexec: 'echo Not authorized >&2; exit 127' }, 'ACCESS_DENIED', /Not authorized.*sudo tee/],
    [{}, 'ACCESS_DENIED', /pkexec is not installed.*sudo tee/],
  ])('with %j is %s', async (scripts, code, message) => {
    const folder = folderWith(scripts);
    const file = join(folder, 'rules');
    await expect(installUdevRule({ PATH: folder }, file)).rejects.toMatchObject({
      code,
      message: expect.stringMatching(message),
    });
    expect(existsSync(file)).toBe(false);
  });
});
