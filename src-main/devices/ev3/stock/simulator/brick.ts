// An EV3 with LEGO's firmware, which answers packets, so that all of the code above the wire runs on it.
import { EV3_MOTOR_PORTS, type Ev3MotorPort } from '#shared/devices/ev3/ports';
import type { Clock } from '#main/platform/clock';
import { builtInWorld } from '#main/robot/world/library';
import { SimulatedRobot } from '#main/robot/world/simulated-robot';
import { Chassis } from '../../chassis';
import { SIGNATURE } from '../protocol/operations';
import { decodePacket, encodePacket, NO_REPLY, PacketType, type Packet } from '../protocol/packets';
import { PROGRAM_HEADER_BYTES } from '../protocol/release-timer';
import { Status } from '../protocol/system';
import type { Wire, WireEvents } from '../wire';
import { Cursor } from './cursor';
import { Crash, interpret } from './interpreter';
import { SimulatedMotor, TICK_MS } from './motor';
import { SimulatedSensor } from './sensor';
import { SimulatedStorage } from './storage';

const MOST_GLOBALS = 1021;
const CENTER_BUTTON = 2;
/** In a program's header. */
const GLOBAL_BYTES_AT = 12;

type Send = (packet: Buffer) => void;

export class SimulatedStockEv3 {
  name = 'EV3';
  serial = '0016530A0B0C';
  volts = 7.9;
  volume = 50;
  light = 1;
  /** By their numbers, from 1. */
  readonly pressed = new Set<number>();
  /** Until somebody asks. */
  wasReleased = false;
  /** The firmware's bits. */
  warnings = 0;
  /** Until the centre button is pressed. Meanwhile no button can be read. */
  showsWarning = false;
  drawn: string[] = [];
  screen: string[] = [];
  sound: { what: number | string; volume: number; until: number } | undefined;
  loaded = '';
  /** Its code is not run: it does nothing, until it is stopped. */
  program: string | undefined;
  /** Brick Program, which runs beside the programs that it starts. */
  isEditorOpen = false;
  /** The program in the spare slot, whose code is run. */
  spare: Cursor | undefined;
  /** As after a command with no code. */
  isHung = false;
  readonly storage = new SimulatedStorage();
  readonly motors: Record<Ev3MotorPort, SimulatedMotor> = {
    A: new SimulatedMotor(8),
    B: new SimulatedMotor(7),
    C: new SimulatedMotor(7),
    D: new SimulatedMotor(7),
  };
  /** By port: touch, gyro, colour and ultrasonic, as in the dry run. */
  sensors: Record<number, SimulatedSensor | undefined> = Object.fromEntries(
    [16, 32, 29, 30].map((type, index) => [index + 1, new SimulatedSensor(type)]),
  );
  readonly chassis: Chassis;
  /** The time up to which the motors have been moved. */
  now: number;
  readonly #startedAt: number;
  readonly #globals = Buffer.alloc(MOST_GLOBALS);
  readonly #unread: { packet: Packet; send: Send }[] = [];
  #isWaiting = false;

  constructor(
    private readonly clock: Clock,
    robot = new SimulatedRobot(builtInWorld('wall')),
  ) {
    this.now = this.#startedAt = clock.now();
    const motorOn = (port: string): SimulatedMotor | undefined => this.motors[port as Ev3MotorPort];
    this.chassis = new Chassis(robot, motorOn, (port) => motorOn(port)?.speed ?? 0);
  }

  get upMs(): number {
    return this.now - this.#startedAt;
  }

  /** Brings the motors and the world up to the present. */
  update(): this {
    const motors = Object.values(this.motors);
    const ticks = Math.floor((this.clock.now() - this.now) / TICK_MS);
    const end = this.now + ticks * TICK_MS;
    this.chassis.move(() => {
      for (let tick = 0; tick < ticks && (this.spare || !motors.every(({ isStill }) => isStill)); tick++) {
        this.now += TICK_MS;
        for (const motor of motors) motor.tick();
        if (this.spare && interpret(this.spare, this) === 'done') this.spare = undefined;
      }
    });
    this.now = end;
    return this;
  }

  /** It reads nothing more while a command waits. */
  receive(bytes: Buffer, send: Send): void {
    const packet = decodePacket(bytes);
    if (packet) this.#unread.push({ packet, send });
    this.#readOn();
  }

  /** A link in this process, which takes `delayMs` each way. */
  connect(delayMs = 0): Wire {
    let events: WireEvents | undefined;
    const later = (step: () => void): void => void this.clock.after(delayMs, step);
    return {
      isStream: true,
      listen: (listener) => void (events = listener),
      send: (packet) => later(() => this.receive(packet, (reply) => later(() => events?.onPacket(reply)))),
      close: () => void (events = undefined),
    };
  }

  warn(bits: number): void {
    [this.warnings, this.showsWarning, this.wasReleased] = [this.warnings | bits, true, false];
  }

  releaseButtons(): void {
    if (this.pressed.has(CENTER_BUTTON)) this.showsWarning = false;
    this.wasReleased ||= this.pressed.size > 0;
    this.pressed.clear();
  }

  /** As the programs of LEGO's editors do, it clears the counts. */
  startProgram(path = this.loaded): void {
    if (this.program || !this.#imageAt(path)) return;
    this.program = path;
    this.#resetMotors();
  }

  startSpare(): void {
    const image = this.#imageAt(this.loaded);
    if (this.program || this.spare || !image) return;
    this.spare = new Cursor(image.subarray(PROGRAM_HEADER_BYTES), Buffer.alloc(image.readUInt32LE(GLOBAL_BYTES_AT)));
  }

  endProgram(): void {
    this.program = undefined;
  }

  restart(): void {
    this.update().#resetMotors();
    this.#globals.fill(0);
    this.storage.restart();
    [this.program, this.spare, this.isHung] = [undefined, undefined, false];
  }

  #imageAt(path: string): Buffer | undefined {
    const data = this.storage.files.get(path);
    return data?.toString('latin1', 0, SIGNATURE.length) === SIGNATURE ? data : undefined;
  }

  #resetMotors(): void {
    for (const motor of EV3_MOTOR_PORTS.map((port) => this.motors[port])) {
      motor.stop(false);
      motor.clearCount();
      motor.polarity = 1;
    }
  }

  #readOn(): void {
    for (let next; !this.#isWaiting && (next = this.#unread.shift());) {
      const { packet, send } = next;
      const reply = (type: number, body: Buffer): void => {
        if (!(packet.type & NO_REPLY)) send(encodePacket({ counter: packet.counter, type, body }));
      };
      if (this.isHung) continue;
      if ((packet.type & ~NO_REPLY) === PacketType.direct) this.#direct(packet.body, reply);
      if ((packet.type & ~NO_REPLY) !== PacketType.system) continue;
      const answer = this.storage.answer(packet.body);
      const isDone = answer[0] === Status.ok || answer[0] === Status.endOfFile;
      reply(isDone ? PacketType.systemReply : PacketType.systemError, Buffer.from([packet.body[0] ?? 0, ...answer]));
    }
  }

  #direct(body: Buffer, reply: (type: number, body: Buffer) => void): void {
    const size = body.length > 2 ? body.readUInt16LE(0) % 1024 : Infinity;
    if (size > MOST_GLOBALS) {
      this.isHung = true;
      return reply(PacketType.directError, Buffer.alloc(0));
    }
    const globals = this.#globals.subarray(0, size);
    const cursor = new Cursor(body.subarray(2), globals);
    const run = (): void => {
      this.#isWaiting = false;
      try {
        this.#isWaiting = interpret(cursor, this.update()) === 'waiting';
        if (!this.#isWaiting) return reply(PacketType.directReply, globals);
        this.clock.after(TICK_MS, () => {
          run();
          this.#readOn();
        });
      } catch (error) {
        if (error instanceof Crash) this.isHung = true;
        else if (error instanceof RangeError) reply(PacketType.directError, globals);
        else throw error;
      }
    };
    run();
  }
}
