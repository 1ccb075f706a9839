import { within, type Clock } from '#main/platform/clock';
import { Thread } from '#main/platform/thread';
import { explainUnlisted } from './usb-failures';
import { judgeWindowsDevices, type WindowsDevice } from './windows-devices';

/** A window looks for its brick twice a second. */
const FRESH_MS = 5000;
/** A stop's report waits for this too. */
const LONGEST_WAIT_MS = 1000;

/** On a thread, because starting a program blocks its caller, and for long under a virus scanner. */
export async function problemDevicesOffThread(): Promise<WindowsDevice[]> {
  // Only Windows has this variable.
  const { SystemRoot } = process.env;
  if (!SystemRoot) return [];
  const thread = new Thread<null, WindowsDevice[]>('problem-devices.cjs', SystemRoot);
  return thread.ask(null).finally(() => thread.end());
}

/** Bricks that are plugged in and missing from the usb package's list, as on Windows is every one without a driver. */
export class UnlistedBricks {
  #devices: Promise<WindowsDevice[]> = Promise.resolve([]);
  #freshUntil = -Infinity;

  constructor(
    private readonly listProblemDevices: () => Promise<WindowsDevice[]>,
    private readonly clock: Clock,
  ) {}

  async throwIfAny(serial: string | undefined): Promise<void> {
    if (this.clock.now() > this.#freshUntil) {
      this.#freshUntil = Infinity;
      this.#devices = this.listProblemDevices()
        .catch(() => [])
        .finally(() => (this.#freshUntil = this.clock.now() + FRESH_MS));
    }
    const finding = judgeWindowsDevices((await within(this.clock, LONGEST_WAIT_MS, this.#devices)) ?? [], serial);
    if (finding) throw explainUnlisted(finding);
  }
}
