import { hasCode, invalidArgument, RobotError } from '#shared/errors';
import { formatConnection, type Connection } from '#shared/nxt/connection';
import { MOTOR_PORTS, SENSOR_PORTS, type MotorPort } from '#shared/nxt/ports';
import { TRIP_NOTES, type Protection, type TripCause, type UnguardedReason } from '#shared/nxt/protection';
import type { Client, HubServices } from '#main/hub/device';
import { sleep } from '#main/platform/clock';
import { Guard } from '../guard/guard';
import { readPlaying } from '../guard/launcher';
import type { Link } from '../link/link';
import { Priority } from '../link/request-queue';
import { Motors } from '../motors/motors';
import { Odometry } from '../motors/odometry';
import {
  getBatteryLevel,
  getVersions,
  keepAlive,
  stopSound,
  type DeviceInfo,
  type Versions,
} from '../protocol/general';
import { SoundMap } from '../protocol/io-map';
import { Mode, type OutputState } from '../protocol/outputs';
import { SensorPort } from '../sensors/sensor-port';
import { Display } from './display';
import { FileStore } from './file-store';
import { FlashFiles } from './flash-files';
import type { BrickMemory } from './memory';
import { Programs } from './programs';

const WATCH_MS = 500;
/** The shortest sleep time that the brick's menu offers is two minutes. */
const KEEP_AWAKE_MS = 15_000;
const LET_GO_AFTER_IDLE_MS = 600_000;
/** Until then the next motion starts at once. After it, the brick has its menus back. */
const GUARD_STAYS_MS = 20_000;
const FIRST_GUARDED_FIRMWARE = '1.28';
const PLAUSIBLE_VOLTS = { least: 5, most: 10.5 };

/** Without `some`, everything on the brick has stopped. */
export type StopListener = (note: string, some?: { ports: readonly MotorPort[]; by: Client }) => void;

/** One live connection to a brick. A reconnection makes a new one, so no motion can carry over. */
export class Brick {
  readonly key: string;
  readonly guard: Guard;
  readonly motors: Motors;
  readonly programs: Programs;
  readonly files: FileStore;
  readonly display: Display;
  readonly odometry = new Odometry();
  versions: Versions = { protocol: '', firmware: '' };
  /** An emergency stop that is still being confirmed. New motion waits for it. */
  emergency: Promise<void> | undefined;
  lastEmergency = { order: 0, note: '' };
  readonly stopListeners = new Set<StopListener>();
  readonly #sensors: SensorPort[];
  readonly #closing = new AbortController();
  #users = 0;
  #usedAt: number;

  constructor(
    readonly connection: Connection,
    readonly link: Link,
    public identity: DeviceInfo,
    readonly memory: BrickMemory,
    private readonly services: HubServices,
  ) {
    this.key = formatConnection(connection);
    this.#usedAt = link.clock.now();
    this.odometry.reset(link.clock.now());
    link.mayPair = connection.kind !== 'usb';
    this.guard = new Guard(link, {
      wishes: () => {
        const { havePower, aims } = this.motors;
        return { brakesOnSilence: havePower, brakesOnButton: havePower || this.#runsBehavior, aims };
      },
      obstacle: () => this.#obstacleToGuard,
      install: (afresh) => this.files.guard.install(afresh),
      beforeReset: () => this.#beforeReset(),
      vanished: () => this.motors.brakeAll('The guard on the brick was ended.'),
      tripped: (cause) => this.#onTrip(cause),
    });
    this.motors = new Motors(link, services, this.guard, {
      sampled: () => this.#trackPose(),
      countersCleared: () => this.odometry.rebase(),
    });
    this.programs = new Programs(link, this.guard, (running) => {
      this.guard.counters.forget();
      for (const sensor of this.#sensors) sensor.forgetSetup();
      if (running) this.motors.endMotions(`The program ${running} started on the brick.`);
      for (const channel of Object.values(this.motors.channels)) channel.lastTarget = undefined;
      this.odometry.rebase();
    });
    const flash = new FlashFiles(link, () => this.#handlesInUse());
    const isGuardInUse = (): boolean => this.guard.isRunning || this.#isGuardOn;
    this.files = new FileStore(link, flash, services.store, identity.address, isGuardInUse);
    this.display = new Display(link, this.guard);
    this.#sensors = SENSOR_PORTS.map((port) => new SensorPort(port, link));
    void link.closed.then((error) => {
      this.#closing.abort(error);
      this.announceStop(error.message);
    });
  }

  get isSimulated(): boolean {
    return this.connection.kind === 'sim';
  }

  get isBusy(): boolean {
    return this.motors.isBusy || this.#users > 0;
  }

  get protection(): Protection {
    return this.guard.describe(this.programs.running !== undefined);
  }

  sensor(port: number): SensorPort {
    const sensor = this.#sensors[port - 1];
    if (!sensor) throw invalidArgument(`There is no sensor port ${port}. Use 1 to 4.`);
    return sensor;
  }

  /** Motors that an earlier connection left driving have no owner any more, so they are stopped first of all. */
  async start(): Promise<void> {
    const program = await this.programs.current();
    const { channels, loop } = this.motors;
    const readAll = (): Promise<OutputState[]> =>
      Promise.all(MOTOR_PORTS.map((port) => loop.read(channels[port], Priority.request)));
    // A motor that the travel limit has cut still echoes its last power, which the brake wipes too.
    if ((await readAll()).some(({ mode }) => mode & Mode.on) && program === undefined) {
      this.motors.brakeAll('The connection was renewed.');
      await this.motors.untilAtRest(
        MOTOR_PORTS,
        () => this.programs.hasStrayGuard && MOTOR_PORTS.every((port) => channels[port].isAtRest),
      );
    }
    if (program === undefined)
      await (this.programs.hasStrayGuard ? this.programs.dismissStrayGuard() : this.guard.loadLedger());
    if (this.guard.counters.isCarrying) {
      await readAll();
      this.odometry.reset(this.link.clock.now());
    }
    // The first sound command after power-on closes handle 0, whoever has it. Now nobody does.
    if (program === undefined && !(await readPlaying(this.link))) this.link.post(stopSound());
    this.versions = await this.link.request(getVersions());
    await this.link.request(keepAlive());
    await this.#readBattery();
    this.#trackPose();
    void this.#watch();
    // In the background, since a stop may be waiting for this connection. Other file calls queue behind it.
    this.use(() => this.files.restoreInterrupted()).catch(() => {});
  }

  /** Keeps the connection from being let go while `work` lasts, and for ten minutes after. */
  async use<T>(work: () => Promise<T>): Promise<T> {
    this.#users++;
    try {
      return await work();
    } finally {
      this.#users--;
      this.#usedAt = this.link.clock.now();
    }
  }

  /** The brake and the end of the program leave before this returns. Throws unless the brick confirms both. */
  emergencyStop(note: string, order?: number): Promise<void> {
    this.motors.brakeAll(note, order);
    this.link.post(stopSound());
    if (order) this.lastEmergency = { order, note };
    this.announceStop(note);
    const stop = this.#confirmStop().finally(() => {
      if (this.emergency === settled) this.emergency = undefined;
    });
    const settled = stop.catch(() => {});
    this.emergency = settled;
    return stop;
  }

  announceStop(...stop: Parameters<StopListener>): void {
    for (const listener of this.stopListeners) listener(...stop);
  }

  release(client: Client, note: string): void {
    this.motors.endMotions(note, client);
    this.display.giveBack(client);
  }

  /** Stops what the hub drives, and leaves a program on the brick alone. */
  async close(note = 'The connection is closing.'): Promise<void> {
    this.announceStop(note);
    this.motors.reservations.stop(MOTOR_PORTS, note);
    this.motors.endMotions(note);
    this.display.giveBack();
    // The reply shows that everything before it has reached the brick.
    await this.motors
      .untilAtRest(MOTOR_PORTS)
      .then(() => this.guard.leave())
      .then(() => this.link.request(getVersions()))
      .catch(() => {});
    await this.link.close();
  }

  get #runsBehavior(): boolean {
    return this.stopListeners.size > 0;
  }

  /** Settings that cannot be read leave it on. */
  get #isGuardOn(): boolean {
    try {
      return this.services.settings().nxtGuard;
    } catch {
      return true;
    }
  }

  get #obstacleToGuard(): UnguardedReason | undefined {
    if (!this.#isGuardOn) return 'turned_off';
    if (this.versions.firmware.localeCompare(FIRST_GUARDED_FIRMWARE, 'en', { numeric: true }) < 0)
      return 'old_firmware';
    return this.files.guard.lacksRoom ? 'flash_full' : undefined;
  }

  /** Writing to a handle that somebody else has closed crashes the firmware, so nobody's may be closed twice. */
  async #handlesInUse(): Promise<number[] | undefined> {
    const isPlayingFile = (await readPlaying(this.link)) === SoundMap.playingFile;
    if ((await this.programs.current()) !== undefined || isPlayingFile || this.programs.hasStrayGuard) return undefined;
    await this.guard.untilUnchanging();
    return this.guard.isRunning ? [this.guard.fileHandle] : [];
  }

  async #beforeReset(): Promise<() => void> {
    const restores = await Promise.all(this.#sensors.map((sensor) => sensor.beforeReset()));
    return () => {
      for (const channel of Object.values(this.motors.channels)) channel.noteReset();
      for (const restore of restores) restore();
      this.display.restore();
    };
  }

  #onTrip(cause: TripCause): void {
    const note = TRIP_NOTES[cause];
    this.motors.brakeAll(note);
    this.announceStop(note);
    this.display.restore();
    if (cause === 'button') this.services.pressStop(`${this.identity.name}'s button`);
    else this.services.activity.begin(this.identity.name, 'Guard')('tripped', note);
  }

  async #confirmStop(): Promise<void> {
    const programEnded = await this.programs.stop();
    const turning = await this.motors.untilAtRest(MOTOR_PORTS);
    if (programEnded && turning.length === 0) return;
    const problem = programEnded
      ? `The brick was told to cut all power, but motor ${turning.join(' and ')} still turns, perhaps under a load.`
      : 'The program on the brick did not end.';
    throw new RobotError('STOP_UNCONFIRMED', `${problem} Check the robot, and switch the brick off if it still moves.`);
  }

  #trackPose(): void {
    if (this.programs.isUnsettled) this.odometry.rebase();
    else if (this.memory.isReadable) this.odometry.update(this.memory.profile, this.motors.channels);
  }

  async #readBattery(priority: Priority = Priority.request): Promise<void> {
    const volts = (await this.link.request(getBatteryLevel(), { priority })) / 1000;
    if (volts > PLAUSIBLE_VOLTS.least && volts < PLAUSIBLE_VOLTS.most) this.motors.volts = volts;
  }

  /** Between motions nothing else samples the motors, which is how the guard's news comes. */
  async #tendGuard(idleMs: number): Promise<void> {
    const { guard, motors, programs } = this;
    if (motors.isBusy) return;
    await programs.dismissStrayGuard();
    if (!guard.isRunning) return guard.counters.isCarrying && !programs.running ? guard.loadLedger() : undefined;
    guard.heartbeat.update();
    if (this.#runsBehavior) await motors.loop.read(motors.channels.B, Priority.background);
    if (!this.#isGuardOn || idleMs > GUARD_STAYS_MS) await guard.leaveIfQuiet(() => !motors.isBusy);
  }

  /** Notices a lost brick or a program started by hand, keeps the brick awake, and lets go of an idle one. */
  async #watch(): Promise<void> {
    const { clock } = this.link;
    let awakeAt = clock.now();
    let drivenAt = -Infinity;
    while (this.link.isOpen) {
      try {
        await sleep(clock, WATCH_MS, this.#closing.signal);
        if (this.isBusy) this.#usedAt = clock.now();
        if (clock.now() - this.#usedAt > LET_GO_AFTER_IDLE_MS) return await this.close();
        await this.programs.current(Priority.background);
        if (this.motors.isBusy || this.#runsBehavior) drivenAt = clock.now();
        const idleMs = clock.now() - Math.max(drivenAt, this.motors.reservedAt);
        await this.#tendGuard(idleMs);
        // Between motions the battery shows its true voltage, from which the next one's force is reckoned.
        if (!this.motors.havePower && idleMs < GUARD_STAYS_MS) await this.#readBattery(Priority.background);
        if (clock.now() - awakeAt < KEEP_AWAKE_MS) continue;
        await this.link.request(keepAlive(), { priority: Priority.background });
        await this.#readBattery(Priority.background);
        awakeAt = clock.now();
      } catch (error) {
        if (!hasCode(error, 'REPLY_LOST')) await this.link.close(error);
      }
    }
  }
}
