import * as z from 'zod';
import { WORLD_NAMES, type WorldName } from '#shared/robot/world';
import { SimulatedRobot } from '#main/robot/world/simulated-robot';
import { WORLDS } from '#main/robot/world/worlds';
import { GUARD_FILE } from '../guard/program-file';
import { GuardStatusMap, LedgerMap, OrdersMap, EpochMap } from '../protocol/guard';
import { InputMode, InputType } from '../protocol/inputs';
import { NO_REPLY_FLAG } from '../protocol/telegram';
import type { TelegramPeer } from '../transports/cable';
import { answer } from './answers';
import { Flash } from './flash';
import { InputPort, type Sensed } from './input-port';
import { OutputPort } from './output-port';
import { Button, Panel } from './panel';
import { ECHO_PROGRAM, ProgramSlot } from './program';
import { NO_LOAD } from './shaft';

/** One drive wheel of a robot of about 1 kg. */
const WHEEL_LOAD = { ...NO_LOAD, inertia: 0.0004, friction: 0.03 };
const SLIPPING_TYRE_FRICTION = 0.06;
const SONAR_PERIOD_MS = 30;

/** What a simulated brick keeps when its hub hands over to another. */
export const savedSimulation = z.object({
  name: z.string(),
  pose: z.object({ x: z.number(), y: z.number(), heading: z.number() }),
  collisions: z.number(),
  obstacles: z.array(z.object({ x: z.number(), y: z.number(), width: z.number(), height: z.number() })),
  counts: z.array(z.object({ tachoCount: z.number(), blockCount: z.number(), rotationCount: z.number() })),
  ledgerBase64: z.string().optional(),
  files: z.array(z.object({ name: z.string(), base64: z.string() })),
});
export type SavedSimulation = z.output<typeof savedSimulation>;

/** A brick on a robot in a world. It answers telegrams, and catches up with the time whenever it is looked at. */
export class SimulatedBrick implements TelegramPeer {
  name = 'Simulator';
  millivolts = 8000;
  /** A locally administered address, which no real brick has. */
  readonly address: number[];
  readonly robot: SimulatedRobot;
  readonly outputs = [new OutputPort(), new OutputPort(), new OutputPort()] as const;
  readonly inputs: InputPort[];
  readonly flash = new Flash([ECHO_PROGRAM, GUARD_FILE]);
  readonly panel = new Panel();
  /** The Command module's map, which holds a program's memory. */
  readonly commandMap = Buffer.alloc(EpochMap.offset + EpochMap.bytes);
  readonly commMap = Buffer.alloc(OrdersMap.offset + OrdersMap.bytes);
  readonly guardStatus = Buffer.alloc(GuardStatusMap.bytes);
  readonly #ledger = this.commandMap.subarray(LedgerMap.offset);
  readonly program = new ProgramSlot({
    outputs: this.outputs,
    ledger: this.#ledger,
    orders: this.commMap.subarray(OrdersMap.offset),
    status: this.guardStatus,
    isOrangeDown: () => this.panel.isDown(Button.enter),
    draw: (lines) => this.panel.drawForProgram(lines),
    resetPorts: () => this.#resetPorts(),
    ended: () => this.panel.backToMenus(this.name),
  });
  #now: number;
  #busyUntil = 0;
  #echo = { at: -Infinity, distanceCm: 0 };

  constructor(
    readonly worldName: WorldName,
    now: number,
  ) {
    this.#now = now;
    this.address = [0x02, 0x53, 0x49, 0x4d, 0x00, WORLD_NAMES.indexOf(worldName)];
    const robot = (this.robot = new SimulatedRobot(WORLDS[worldName]));
    const sensors: (() => Sensed)[] = [
      () => ({ type: 'touch', pressed: robot.isBumperPressed }),
      () => ({ type: 'light', reflected: Math.round(280 + 370 * robot.floorReflectance), ambient: 210 }),
      () => ({ type: 'color', color: robot.floorColor, ambient: Math.round(60 + 100 * robot.floorReflectance) }),
      () => ({ type: 'ultrasonic', distanceCm: this.#lastEcho() }),
    ];
    this.inputs = sensors.map((sense) => new InputPort(sense));
    this.backToStart();
    this.panel.repaint(this.name);
  }

  get now(): number {
    return this.#now;
  }

  /** The firmware serves one telegram in each tick. */
  receive(telegram: Buffer, at: number): { reply?: Buffer; doneAt: number } {
    this.#busyUntil = Math.max(at, this.#busyUntil) + 1;
    this.advanceTo(this.#busyUntil - 1);
    const reply = answer(this, telegram);
    return { reply: (telegram[0] ?? 0) & NO_REPLY_FLAG ? undefined : reply, doneAt: this.#busyUntil };
  }

  advanceTo(time: number): void {
    const [arm, left, right] = this.outputs;
    while (this.#now + 1 <= time) {
      if (!this.program.needsTicks && this.outputs.every((output) => output.isQuiet)) {
        this.#now += Math.floor(time - this.#now);
        return;
      }
      this.program.tick(++this.#now);
      const volts = this.millivolts / 1000;
      const drag = this.robot.isBlocked ? SLIPPING_TYRE_FRICTION : 0;
      arm.tick(volts, 0);
      this.robot.roll(left.tick(volts, drag), right.tick(volts, drag));
    }
  }

  backToStart(): void {
    for (const [index, output] of this.outputs.entries()) {
      output.shaft.load = { ...(index === 0 ? NO_LOAD : WHEEL_LOAD) };
      output.shaft.halt();
      output.reset();
    }
    this.#ledger.fill(0);
    this.robot.reset();
    this.#echo.at = -Infinity;
  }

  /** Files and the name survive. */
  powerCycle(): void {
    this.program.forget();
    this.flash.dropHandles();
    this.#resetPorts();
    this.panel.backToMenus(this.name);
  }

  /** The dark grey one ends a program. */
  setButton(button: keyof typeof Button, isDown: boolean): void {
    this.panel.setButton(Button[button], isDown);
    if (!isDown) return;
    if (button === 'exit' && this.program.name) this.program.stop(this.#now);
    this.program.pressKey(this.#now);
  }

  save(): SavedSimulation {
    return {
      name: this.name,
      pose: this.robot.pose,
      collisions: this.robot.collisions,
      obstacles: this.robot.world.obstacles,
      counts: this.outputs.map(({ counts }) => counts),
      ledgerBase64: this.#ledger.toString('base64'),
      files: this.flash.files.map(({ name, data }) => ({ name, base64: data.toString('base64') })),
    };
  }

  restore({ name, pose, collisions, obstacles, counts, ledgerBase64 = '', files }: SavedSimulation): void {
    this.name = name;
    Object.assign(this.robot, { pose, collisions });
    this.robot.arrange(obstacles);
    this.outputs.forEach((output, index) => Object.assign(output.counts, counts[index]));
    this.#ledger.write(ledgerBase64, 'base64');
    this.flash.files = files.map((file) => ({ name: file.name, data: Buffer.from(file.base64, 'base64') }));
    this.panel.repaint(name);
  }

  #resetPorts(): void {
    for (const output of this.outputs) output.reset();
    for (const input of this.inputs) input.configure({ type: InputType.no_sensor, mode: InputMode.raw }, this.#now);
  }

  /** The sensor pings on its own schedule, so a reading can be a little old. */
  #lastEcho(): number {
    if (this.#now - this.#echo.at >= SONAR_PERIOD_MS)
      this.#echo = { at: this.#now, distanceCm: this.robot.distanceAhead };
    return this.#echo.distanceCm;
  }
}
