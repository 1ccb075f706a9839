import { GUARD_FILE } from '../guard/program-file';
import { CommandMap } from '../protocol/io-map';
import { Status } from '../protocol/status';
import { Refusal, type StoredFile } from './flash';
import { GuardProgram, type GuardsBrick } from './guard-program';

/** The simulator runs no bytecode. This stand-in answers each message to box 0-9 in box 10-19. */
export const ECHO_PROGRAM: StoredFile = { name: 'Echo.rxe', data: Buffer.from('simulated echo program') };

const BOXES = 20;
const RESPONSE_OFFSET = 10;
const MESSAGES_PER_BOX = 5;
const START_DELAY_MS = 8;
/** The firmware resets motors and sensors once more this long after a program, and starts no other meanwhile. */
const LATE_RESET_MS = 800;

export interface ProgramsBrick extends GuardsBrick {
  resetPorts(): void;
  /** The menus have the screen again. */
  ended(): void;
}

/** The life of a program on the brick, and its mailboxes. */
export class ProgramSlot {
  #running: { name: string; boxes: Buffer[][]; guard?: GuardProgram } | undefined;
  #next: { at: number; start?: StoredFile } | undefined;

  constructor(private readonly brick: ProgramsBrick) {}

  get name(): string | undefined {
    return this.#running?.name;
  }

  get status(): number {
    if (this.#running) return CommandMap.running;
    return this.#next && !this.#next.start ? CommandMap.ended : CommandMap.idle;
  }

  /** Whether the menus wait for it. */
  get isBusy(): boolean {
    return this.#running !== undefined || this.#next !== undefined;
  }

  get needsTicks(): boolean {
    return this.#next !== undefined || this.#running?.guard !== undefined;
  }

  /** Any other file ends at once, as a corrupt one does. */
  start(file: StoredFile, now: number): void {
    if (this.isBusy) return;
    const runs = [ECHO_PROGRAM, GUARD_FILE].some(({ data }) => data.equals(file.data));
    this.brick.ledger.fill(0);
    this.#next = runs ? { at: now + START_DELAY_MS, start: file } : { at: now + LATE_RESET_MS };
  }

  stop(now: number): void {
    if (!this.#running) throw new Refusal(Status.noProgram);
    this.#end(now);
    this.brick.resetPorts();
  }

  /** Any key ends the notice that follows a program. */
  pressKey(now: number): void {
    if (this.#next && !this.#next.start) this.#next.at = now;
  }

  forget(): void {
    this.#running = this.#next = undefined;
    this.brick.ledger.fill(0);
  }

  tick(now: number): void {
    const guard = this.#running?.guard;
    guard?.tick(now);
    if (guard?.hasLeft) this.#end(now);
    if (!this.#next || now < this.#next.at) return;
    const { start } = this.#next;
    this.#next = undefined;
    this.brick.resetPorts();
    if (start) this.#run(start, now);
  }

  writeMessage(inbox: number, message: Buffer): void {
    const box = this.#box(inbox < RESPONSE_OFFSET ? inbox + RESPONSE_OFFSET : inbox);
    if (box.push(message) > MESSAGES_PER_BOX) box.shift();
  }

  readMessage(inbox: number, remove: boolean): Buffer {
    const box = this.#box(inbox);
    const message = remove ? box.shift() : box[0];
    if (!message) throw new Refusal(Status.mailboxEmpty);
    return message;
  }

  #run({ name, data }: StoredFile, now: number): void {
    const boxes = Array.from({ length: BOXES }, (): Buffer[] => []);
    const guard = data.equals(GUARD_FILE.data) ? new GuardProgram(this.brick, now) : undefined;
    this.#running = { name, boxes, guard };
  }

  #end(now: number): void {
    this.#running = undefined;
    this.#next = { at: now + LATE_RESET_MS };
    this.brick.ended();
  }

  #box(inbox: number): Buffer[] {
    if (!this.#running) throw new Refusal(Status.noProgram);
    const box = this.#running.boxes[inbox];
    if (!box) throw new Refusal(Status.badMailbox);
    return box;
  }
}
