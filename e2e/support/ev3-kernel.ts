// A folder that stands in for the /sys/class of an EV3, and plays its kernel. It shares no code with the product.
import { execFileSync } from 'node:child_process';
import { EventEmitter } from 'node:events';
import { chmodSync, mkdirSync, openSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { Socket } from 'node:net';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

const TICK_MS = 5;
/** How fast a motor follows its set-point, and how fast it stops. */
const LAG_MS = { run: 50, brake: 25, hold: 15, coast: 250 };
const STALLED_AFTER_MS = 100;

/** A reader never sees half of it. */
function publish(folder: string, files: Record<string, string | number>): void {
  mkdirSync(folder, { recursive: true, mode: 0o755 });
  for (const [name, value] of Object.entries(files)) {
    writeFileSync(join(folder, '.next'), `${value}\n`);
    chmodSync(join(folder, '.next'), 0o666);
    renameSync(join(folder, '.next'), join(folder, name));
  }
}

const contentOf = (path: string): string => readFileSync(path, 'utf8').trim();

/** Emits each command that it takes. */
export class FakeMotor extends EventEmitter {
  readonly commands: Record<string, string>[] = [];
  /** What the real kernel would have refused. */
  readonly refusals: string[] = [];
  position = 0;
  speed = 0;
  isBlocked = false;
  endStops: [least: number, most: number] = [-Infinity, Infinity];
  /** The share of its set speed that a load leaves it. */
  strength = 1;
  /** As if a program on the brick kept starting it. */
  ignoresStop = false;
  readonly #setPoints = {
    speed_sp: '0',
    time_sp: '0',
    // Left behind by another program.
    ramp_up_sp: '3000',
    ramp_down_sp: '3000',
    stop_action: 'coast',
    polarity: 'inversed',
  };
  #run: { speed: number; since: number; until: number } | undefined;
  #stopLag = LAG_MS.coast;
  #tickedAt = 0;
  #timer: NodeJS.Timeout | undefined;
  readonly #pipe: Socket;

  constructor(
    readonly folder: string,
    port: string,
    driver_name: string,
    private readonly maxSpeed: number,
  ) {
    super();
    publish(folder, { driver_name, max_speed: maxSpeed, ...this.#setPoints, position: 0, speed: 0, state: '' });
    // A pipe, so that no command is lost under the next.
    execFileSync('mkfifo', ['-m', '666', join(folder, 'command')]);
    this.#pipe = new Socket({ fd: openSync(join(folder, 'command'), 'r+'), writable: false });
    createInterface({ input: this.#pipe }).on('line', (command) => this.obey(command));
    publish(folder, { address: `ev3-ports:${port.length === 1 ? 'out' : ''}${port}` });
  }

  get isRunning(): boolean {
    return this.#run !== undefined;
  }

  get runs(): Record<string, string>[] {
    return this.commands.filter(({ command }) => command !== 'stop');
  }

  /** As a program on the brick would. */
  runForever(speed: number): void {
    publish(this.folder, { speed_sp: speed });
    this.obey('run-forever');
  }

  obey(command: string): void {
    const set = this.#setPoints;
    // A file that is just being written is empty.
    for (const name of Object.keys(set) as (keyof typeof set)[])
      set[name] = contentOf(join(this.folder, name)) || set[name];
    const isValid =
      /^-?\d+$/.test(set.speed_sp) && Math.abs(+set.speed_sp) <= this.maxSpeed && /^\d+$/.test(set.time_sp);
    if (!isValid || !['run-timed', 'run-forever', 'stop'].includes(command))
      return void this.refusals.push(`${command} with ${JSON.stringify(set)}`);
    this.commands.push({ command, ...set });
    this.emit(command);
    if (this.#timer) this.#tick();
    const now = (this.#tickedAt = performance.now());
    this.#stopLag = LAG_MS[set.stop_action as keyof typeof LAG_MS] + Number(set.ramp_down_sp);
    const until = command === 'run-timed' ? now + Number(set.time_sp) : Infinity;
    if (command !== 'stop') this.#run = { speed: Number(set.speed_sp), since: this.#run?.since ?? now, until };
    else if (!this.ignoresStop) this.#run = undefined;
    this.#timer ??= setInterval(() => this.#tick(), TICK_MS);
    this.#tick();
  }

  unplug(): void {
    clearInterval(this.#timer);
    rmSync(this.folder, { recursive: true, force: true });
    this.#pipe.destroy();
  }

  get #isStuck(): boolean {
    const [[least, most], push] = [this.endStops, this.#run?.speed ?? this.speed];
    return this.isBlocked || (push < 0 ? this.position <= least : this.position >= most);
  }

  #tick(): void {
    const now = performance.now();
    for (; this.#tickedAt + 1 <= now; this.#tickedAt++) {
      if (this.#run && this.#tickedAt >= this.#run.until) this.#run = undefined;
      this.speed += (this.strength * (this.#run?.speed ?? 0) - this.speed) / (this.#run ? LAG_MS.run : this.#stopLag);
      if (this.#isStuck || (!this.#run && Math.abs(this.speed) < 5)) this.speed = 0;
      this.position += this.speed / 1000;
    }
    const isStalled = this.#run && this.#isStuck && now - this.#run.since > STALLED_AFTER_MS;
    const state = isStalled ? 'running overloaded stalled' : this.#run ? 'running' : '';
    publish(this.folder, { position: Math.round(this.position), speed: Math.round(this.speed), state });
    if (this.#run || this.speed !== 0) return;
    clearInterval(this.#timer);
    this.#timer = undefined;
  }
}

const SENSORS = {
  sensor9: { address: 'ev3-ports:in1', driver_name: 'lego-ev3-touch', modes: { TOUCH: ['', 0, 1] } },
  sensor4: {
    address: 'ev3-ports:in2',
    driver_name: 'lego-ev3-gyro',
    modes: { 'GYRO-ANG': ['deg', 0, -37], 'GYRO-G&A': ['', 0, -37, 4] },
  },
  sensor2: {
    address: 'ev3-ports:in4:i2c1',
    driver_name: 'lego-nxt-us',
    modes: { 'US-DIST-CM': ['cm', 0, 42], 'US-DIST-IN': ['in', 1, 165] },
  },
};

export class FakeKernel {
  /** Numbered out of port order, as after a replug. Port D is empty. */
  readonly motors: Record<'A' | 'B' | 'C', FakeMotor>;
  readonly #sensorTimer: NodeJS.Timeout;
  #multiplexed: FakeMotor | undefined;
  readonly #modes = new Map<string, string>();

  constructor(readonly root: string) {
    this.motors = {
      A: new FakeMotor(join(root, 'tacho-motor/motor12'), 'A', 'lego-ev3-m-motor', 1560),
      B: new FakeMotor(join(root, 'tacho-motor/motor7'), 'B', 'lego-ev3-l-motor', 1050),
      C: new FakeMotor(join(root, 'tacho-motor/motor3'), 'C', 'lego-ev3-l-motor', 1050),
    };
    for (const [name, { modes, ...files }] of Object.entries(SENSORS)) {
      const names = Object.keys(modes);
      publish(join(root, 'lego-sensor', name), { ...files, modes: names.join(' '), mode: names[0] ?? '' });
    }
    publish(join(root, 'power_supply/lego-ev3-battery'), { voltage_now: 7_456_000, current_now: 174_000 });
    for (const led of ['led0:red', 'led0:green', 'led1:red', 'led1:green'])
      publish(join(root, `leds/${led}:brick-status`), { brightness: led.endsWith('green') ? 255 : 0 });
    this.#followModes();
    this.#sensorTimer = setInterval(() => this.#followModes(), 20);
  }

  read(path: string): string {
    return contentOf(join(this.root, path));
  }

  sense({ isPressed, distanceCm }: { isPressed: boolean; distanceCm: number }): void {
    publish(join(this.root, 'lego-sensor/sensor9'), { value0: Number(isPressed) });
    publish(join(this.root, 'lego-sensor/sensor2'), { value0: Math.round(distanceCm) });
  }

  /** On a multiplexer at sensor port 3. */
  plugMultiplexed(): FakeMotor {
    return (this.#multiplexed = new FakeMotor(
      join(this.root, 'tacho-motor/motor20'),
      'in3:i2c3:M1',
      'ms-nxtmmx',
      1020,
    ));
  }

  replugB(): void {
    this.motors.B = new FakeMotor(join(this.root, 'tacho-motor/motor13'), 'B', 'lego-ev3-l-motor', 1050);
  }

  close(): void {
    clearInterval(this.#sensorTimer);
    for (const motor of Object.values(this.motors)) motor.unplug();
    this.#multiplexed?.unplug();
  }

  #followModes(): void {
    for (const [name, { modes }] of Object.entries(SENSORS)) {
      const mode = this.read(`lego-sensor/${name}/mode`);
      const [units, decimals = 0, ...values] = (modes as Record<string, (string | number)[]>)[mode] ?? [];
      if (units === undefined || this.#modes.get(name) === mode) continue;
      this.#modes.set(name, mode);
      const valueFiles = Object.fromEntries(values.map((value, index) => [`value${index}`, value]));
      publish(join(this.root, 'lego-sensor', name), { units, decimals, num_values: values.length, ...valueFiles });
    }
  }
}
