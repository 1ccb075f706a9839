// A brick that runs LEGO's own firmware, driven by direct commands.
import { EV3_MOTOR_PORTS, EV3_SENSOR_PORTS, type Ev3MotorPort, type LedColor } from '#shared/devices/ev3/ports';
import type { Ev3Button, Ev3Identity } from '#shared/devices/ev3/view';
import { hasCode, RobotError } from '#shared/errors';
import { roundTo } from '#shared/numbers';
import { sleep, type Clock } from '#main/platform/clock';
import { lostMotor, wrongPart } from '../missing';
import type { Battery, Everything, Extras, Motor, MotorName, Sensor, Session, TimedRun } from '../session';
import { Epochs } from './epochs';
import { BrickFiles } from './files';
import * as op from './protocol/operations';
import { PortType, SENSOR_TYPES, unknownMode } from './protocol/parts';
import { releaseAfter, startTimer } from './protocol/release-timer';
import { LONGEST_RUN_MS } from './protocol/runs';
import { Pushes } from './pushes';
import { CommandQueue } from './queue';
import { StopButton } from './stop-button';
import { installTimer } from './timer-install';
import { Warnings } from './warnings';
import { COUNTS, LEFT_BEHIND, Watch } from './watch';
import type { Wire } from './wire';

/** So that a replug or a program between two calls is seen. */
const IDLE_LOOK_MS = 250;
const POLL_MS = 20;
/** A robot that pauses for no longer, as between the turn and the drive of one path, counts as under way. */
const BETWEEN_MOVES_MS = 400;
/** When the brick lets a motor go if we do not. After a stop, that leaves the time to confirm it. */
const RELEASE_MS = { afterRun: 1000, afterStop: 2500 };
/** The infrared sensor is the slowest, at 1.1 s. */
const MODE_SETTLES_MS = 2000;
const LOWEST_HZ = 250;
/** A sound file holds at most 65,535 bytes. */
const LONGEST_SOUND_MS = 20_000;
/** The brick gives NaN for this value, which means that no beacon is seen. */
const NO_BEACON = -128;
const NEAREST_LIGHT = { amber: 'orange', yellow: 'orange' } as const;

const SENSORS = op.together(EV3_SENSOR_PORTS.map((port) => op.together([op.detect(port), op.values(port)])));
const BATTERY = op.together([op.volts, op.amps]);
const BUTTONS = op.together(op.BUTTONS.map(op.isPressed));

function toSensors(ports: ReturnType<typeof SENSORS.read>): Sensor[] {
  return ports.flatMap(([{ type, mode: number }, all], index) => {
    if (type >= PortType.detecting) return [];
    const { driver, modes } = SENSOR_TYPES[type] ?? { driver: `type-${type}`, modes: [] };
    const { name, units, decimals, values: length } = modes[number] ?? unknownMode(number);
    const raw = all.slice(0, length).map((value, at) => (at > 0 && Number.isNaN(value) ? NO_BEACON : value));
    const values = raw.every(Number.isFinite) ? raw.map((value) => roundTo(value, decimals)) : [];
    const [port, names] = [index + 1, new Set([...modes.map((mode) => mode.name), name])];
    return {
      id: `${type}`,
      port,
      address: `ev3-ports:in${port}`,
      driver,
      mode: name,
      modes: [...names],
      values,
      units,
    };
  });
}

const toBattery = ([volts, amps]: readonly [number, number]): Battery => ({
  volts: roundTo(volts, 3),
  amps: roundTo(amps, 3),
});
const toButtons = (pressed: boolean[]): Ev3Button[] => op.BUTTONS.filter((_, index) => pressed[index]);
const portsOf = (motors: MotorName[]): Ev3MotorPort[] =>
  EV3_MOTOR_PORTS.filter((port) => motors.some((motor) => motor.port === port));
const releasing = (ports: readonly Ev3MotorPort[], ms: number): op.Operation[] => [
  startTimer,
  ...ports.map((port) => releaseAfter(port, ms)),
];

function raise(problem: RobotError | undefined): void {
  if (problem) throw problem;
}

export interface StockOptions {
  clock: Clock;
  address: string;
  /** Not after `close`. */
  onLost: (error: RobotError) => void;
  /** Somebody pressed a button of the brick while we drove it. */
  onButton: (name: string) => void;
  /** Those that are open. Two that reach one brick share what they know of it. */
  sessions?: Set<StockSession>;
}

export class StockSession implements Session, Extras {
  readonly files: BrickFiles;
  readonly longestRunMs = LONGEST_RUN_MS;
  readonly #pushes = new Pushes();
  readonly #watch: Watch;
  readonly #clock: Clock;
  /** The brick does not tell what its light shows. */
  #light: LedColor | undefined;
  #sound = new AbortController();
  #timer: Promise<void> | undefined;
  #cancelLook = (): void => {};
  #users = 1;

  private constructor(
    private readonly queue: CommandQueue,
    readonly stock: Ev3Identity,
    readonly serialNumber: string | undefined,
    found: Epochs,
    { clock, onButton, sessions = new Set() }: StockOptions,
  ) {
    this.#clock = clock;
    this.files = new BrickFiles(queue, clock, () => this.#pushes.isDriving(clock.now()));
    for (const other of sessions) if (!other.isOpen) sessions.delete(other);
    const twin = [...sessions].find((other) => serialNumber && other.serialNumber === serialNumber);
    sessions.add(this);
    const shared = twin ? twin.#watch.shared : { epochs: found, button: new StopButton(), warnings: new Warnings() };
    this.#watch = new Watch(shared, () => onButton(stock.name));
    queue.lead = () => {
      this.#lookWhenIdle();
      return this.#watch.operation(clock.now());
    };
  }

  static async open(wire: Wire, options: StockOptions): Promise<StockSession> {
    const { clock, address, onLost } = options;
    let isKnown = false;
    const queue = new CommandQueue(wire, clock, address, (error) => isKnown && onLost(error));
    try {
      // The first one is short enough for any link, and neither writes over what was left behind.
      const [, firmware] = await queue.ask(op.together([LEFT_BEHIND, op.firmwareVersion]));
      const [leftBehind, counts, name, id] = await queue.ask(
        op.together([LEFT_BEHIND, COUNTS, op.brickName, op.bluetoothAddress]),
      );
      const serial = /^(?!0+$)[\dA-F]{12}$/i.test(id) ? id.toUpperCase() : undefined;
      const session = new StockSession(queue, { name, firmware }, serial, new Epochs(leftBehind, counts), options);
      // Only a move depends on it, and that tries again.
      await session.prepareToDrive().catch(() => {});
      await queue.tell([]);
      isKnown = true;
      return session;
    } catch (error) {
      queue.close();
      if (!hasCode(error, 'DISCONNECTED')) throw error;
      throw new RobotError(
        'BRICK_NOT_FOUND',
        `${address} opens, but no EV3 with LEGO's firmware answers there. Check that it is that brick's port, close other programs that use it, and restart the brick.`,
      );
    }
  }

  get isOpen(): boolean {
    return this.queue.isOpen;
  }

  get identity(): string | undefined {
    return this.serialNumber;
  }

  get isProgramRunning(): boolean {
    return this.#watch.isProgramRunning;
  }

  get hindrance(): RobotError | undefined {
    return this.queue.roundTrips.problem ?? this.#watch.shared.warnings.problem;
  }

  /** For one more user, who closes it too. */
  share(): this {
    this.#users++;
    return this;
  }

  async motors(): Promise<Motor[]> {
    await this.queue.tell([]);
    return this.#motors;
  }

  async prepareToDrive(): Promise<void> {
    this.#timer ??= installTimer(this.files, this.queue);
    await this.#timer.catch((error: unknown) => {
      this.#timer = undefined;
      throw error;
    });
    raise(this.hindrance);
  }

  async drive(runs: TimedRun[], motors: Motor[]): Promise<void> {
    const now = this.#clock.now();
    this.#noteUnderWay();
    const { motors: latest, readAt } = this.#watch;
    const read = { at: readAt, brickMs: this.queue.deadlines.arrival.brickMs };
    const operations = runs.map((run) => {
      const motor = latest.find(({ id }) => id === run.motor.id) ?? run.motor;
      return this.#pushes.operationFor({ ...run, motor }, read, now);
    });
    await this.queue.tell([...releasing(portsOf(motors), RELEASE_MS.afterRun), ...operations]);
    raise(this.hindrance);
    const own = this.#watch.motors.filter(({ port }) => motors.some((motor) => motor.port === port));
    this.#pushes.noteArrival(this.queue.deadlines.arrival, own, runs);
    for (const motor of motors) {
      const fresh = this.#motors.find(({ id, port }) =>
        this.isProgramRunning ? port === motor.port : id === motor.id,
      );
      if (!fresh) throw lostMotor(motor.port);
      Object.assign(motor, fresh);
    }
  }

  /** The brick does not notice a connection closing. The shortness of each run stands in for that. */
  async guard(): Promise<void> {}

  brake(motors: MotorName[]): Promise<void> {
    return this.#stop(portsOf(motors));
  }

  /** Hosts can start programs here, so every stop ends one. */
  brakeEverything(): Promise<void> {
    return this.#stop(EV3_MOTOR_PORTS, op.stopProgram);
  }

  async checkBraking(_: unknown, again: MotorName[]): Promise<{ motors: Motor[]; doubtful: MotorName[] }> {
    if (this.#clock.now() < this.#watch.shared.button.underWayUntil) this.#noteUnderWay();
    await (again.length > 0 ? this.brake(again) : this.queue.tell([]));
    return { motors: this.#motors, doubtful: [] };
  }

  release(ports: Ev3MotorPort[]): Promise<void> {
    return this.queue.tell(ports.flatMap((port) => [op.coast(port), releaseAfter(port, 0)]));
  }

  async sensors(): Promise<Sensor[]> {
    return toSensors(await this.queue.ask(SENSORS));
  }

  /** It asks again and again, since the brick ignores a new mode while the last one settles. */
  async setMode({ port, modes }: Sensor, mode: string): Promise<void> {
    const number = modes.indexOf(mode);
    const end = this.#clock.now() + MODE_SETTLES_MS;
    for (; this.#clock.now() < end; await sleep(this.#clock, POLL_MS)) {
      const [[value], found] = await this.queue.ask(op.together([op.values(port, number), op.detect(port)]));
      if (found.type >= PortType.detecting || (found.mode === number && !Number.isNaN(value))) return;
    }
    throw new RobotError(
      'SENSOR_ERROR',
      `Sensor ${port} is plugged in, but did not switch to ${mode}. Plug it in again.`,
    );
  }

  async explainEmptyPort(port: string | number): Promise<string | undefined> {
    const { type } = await this.queue.ask(op.detect(port as Ev3MotorPort | number));
    if (type === PortType.empty) return undefined;
    return type === PortType.detecting
      ? 'Something is plugged in there that the brick has not recognised. Wait two seconds, and try again.'
      : wrongPart(port);
  }

  async everything(): Promise<Everything> {
    const [sensors, battery, buttons] = await this.queue.ask(op.together([SENSORS, BATTERY, BUTTONS]));
    return {
      motors: this.#motors,
      sensors: toSensors(sensors),
      battery: toBattery(battery),
      leds: { left: this.#light, right: this.#light },
      buttons: toButtons(buttons),
    };
  }

  async battery(): Promise<Battery> {
    return toBattery(await this.queue.ask(BATTERY));
  }

  async setLeds(wanted: LedColor): ReturnType<Session['setLeds']> {
    const color = wanted === 'amber' || wanted === 'yellow' ? NEAREST_LIGHT[wanted] : wanted;
    await this.queue.tell([op.light(color)]);
    this.#light = color;
    return { color, side: 'both' };
  }

  async beep(wantedHz: number, ms: number): Promise<number> {
    const hertz = Math.max(LOWEST_HZ, wantedHz);
    await this.#play(
      (volume) => op.tone(volume, hertz, ms),
      (signal) => sleep(this.#clock, ms, signal),
    );
    return hertz;
  }

  playFile(path: string): Promise<void> {
    return this.#play(
      (volume) => op.playFile(volume, path),
      async (signal) => {
        const end = this.#clock.now() + LONGEST_SOUND_MS;
        do await sleep(this.#clock, 5 * POLL_MS, signal);
        while (this.#clock.now() < end && (await this.queue.ask(op.isSounding)));
      },
    );
  }

  async speak(): Promise<void> {
    throw new RobotError(
      'OTHER_FIRMWARE',
      "LEGO's firmware cannot speak, and only ev3dev can. Show the text with ev3_show_text, or play a sound file with beep.",
    );
  }

  hush(): Promise<void> {
    this.#sound.abort();
    return this.queue.tell([op.silence]);
  }

  async extras(): Promise<Extras> {
    return this;
  }

  async buttons(): Promise<Ev3Button[]> {
    const pressed = await this.queue.ask(BUTTONS);
    this.#assertNoWarning();
    return toButtons(pressed);
  }

  async showLines(lines: string[]): Promise<void> {
    await this.queue.tell([op.showLines(lines)]);
    this.#assertNoWarning();
  }

  async startProgram(path: string): Promise<void> {
    this.#assertNoWarning();
    await this.queue.tell([op.startProgram(path)]);
    await this.queue.tell([]);
    if (!this.isProgramRunning) this.#assertNoWarning();
  }

  close(): void {
    if (--this.#users > 0) return;
    this.#cancelLook();
    this.queue.close();
  }

  get #motors(): Motor[] {
    return this.#watch.motors.map((motor) => ({
      ...motor,
      driven: this.#pushes.drivenTime(motor.port),
      flags: this.#pushes.isStuck(motor.port, this.#clock.now()) ? [...motor.flags, 'stalled'] : motor.flags,
    }));
  }

  #assertNoWarning(): void {
    raise(this.#watch.shared.warnings.problem);
  }

  #noteUnderWay(): void {
    this.#watch.shared.button.underWayUntil = this.#clock.now() + BETWEEN_MOVES_MS + 3 * this.queue.roundTrips.peakMs;
  }

  #stop(ports: readonly Ev3MotorPort[], ...first: op.Operation[]): Promise<void> {
    this.#pushes.end(ports);
    return this.queue.stop(ports, [...first, op.brake(ports), ...releasing(ports, RELEASE_MS.afterStop)]);
  }

  /** At the volume that is set on the brick. The waiting is done here, and ends at `hush`. */
  async #play(start: (volume: number) => op.Operation, wait: (signal: AbortSignal) => Promise<void>): Promise<void> {
    const { signal } = (this.#sound = new AbortController());
    const volume = Math.min(100, await this.queue.ask(op.volume));
    signal.throwIfAborted();
    await this.queue.tell([start(volume)]);
    await wait(signal);
  }

  /** Only while nothing else is sent, since it would hold up a move on a slow link. */
  #lookWhenIdle(): void {
    this.#cancelLook();
    this.#cancelLook = this.#clock.after(IDLE_LOOK_MS, () => void this.queue.tell([]).catch(() => {}));
  }
}
