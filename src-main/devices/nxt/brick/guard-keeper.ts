import { TRIP_NOTES, type TripCause, type UnguardedReason } from '#shared/devices/nxt/protection';
import type { HubServices } from '#main/hub/device';
import type { Guard, Guarded } from '../guard/guard';
import type { Wishes } from '../guard/heartbeat';
import { Priority } from '../link/request-queue';
import type { Motors } from '../motors/motors';
import type { DeviceInfo, Versions } from '../protocol/general';
import type { SensorPort } from '../sensors/sensor-port';
import type { Display } from './display';
import type { FileStore } from './file-store';
import type { Programs } from './programs';

const FIRST_GUARDED_FIRMWARE = '1.28';

interface BrickParts {
  readonly guard: Guard;
  readonly motors: Motors;
  readonly programs: Programs;
  readonly files: FileStore;
  readonly display: Display;
  readonly sensors: readonly SensorPort[];
  readonly identity: DeviceInfo;
  readonly versions: Versions;
  readonly runsBehavior: boolean;
  announceStop(note: string): void;
}

/** Ties the guard to the rest of its brick, and to the person's setting and STOP. */
export class GuardKeeper implements Guarded {
  constructor(
    private readonly brick: BrickParts,
    private readonly services: HubServices,
  ) {}

  /** Settings that cannot be read leave it on. */
  get isOn(): boolean {
    try {
      return this.services.settings().nxtGuard;
    } catch {
      return true;
    }
  }

  wishes(): Wishes {
    const { havePower, aims } = this.brick.motors;
    return { brakesOnSilence: havePower, brakesOnButton: havePower || this.brick.runsBehavior, aims };
  }

  obstacle(): UnguardedReason | undefined {
    const { versions, files } = this.brick;
    if (!this.isOn) return 'turned_off';
    if (versions.firmware.localeCompare(FIRST_GUARDED_FIRMWARE, 'en', { numeric: true }) < 0) return 'old_firmware';
    return files.guard.lacksRoom ? 'flash_full' : undefined;
  }

  install(afresh: boolean): Promise<boolean> {
    return this.brick.files.guard.install(afresh);
  }

  async beforeReset(): Promise<() => void> {
    const { sensors, motors, display } = this.brick;
    const restores = await Promise.all(sensors.map((sensor) => sensor.beforeReset()));
    return () => {
      for (const channel of Object.values(motors.channels)) channel.noteReset();
      for (const restore of restores) restore();
      display.restore();
    };
  }

  vanished(): void {
    this.brick.motors.brakeAll(TRIP_NOTES.button);
  }

  tripped(cause: TripCause): void {
    const { motors, display, identity } = this.brick;
    const note = TRIP_NOTES[cause];
    motors.brakeAll(note);
    this.brick.announceStop(note);
    display.restore();
    if (cause === 'button') this.services.pressStop(`${identity.name}'s button`);
    else this.services.activity.begin(identity.name, 'Guard')('tripped', note);
  }

  /** Between motions nothing else samples the motors, which is how the guard's news comes. */
  async tend(isIdle: boolean): Promise<void> {
    const { guard, motors, programs } = this.brick;
    if (motors.isBusy) return;
    await programs.dismissStrayGuard();
    if (!guard.isRunning) return guard.counters.isCarrying && !programs.running ? guard.loadLedger() : undefined;
    guard.heartbeat.update();
    if (this.brick.runsBehavior) await motors.loop.read(motors.channels.B, Priority.background);
    if (!this.isOn || isIdle) await guard.leaveIfQuiet(() => !motors.isBusy);
  }
}
