import { Status } from '../protocol/status';
import { Refusal, type StoredFile } from './flash';

/** The simulator runs no bytecode. This stand-in answers each message to box 0-9 in box 10-19. */
export const ECHO_PROGRAM: StoredFile = { name: 'Echo.rxe', data: Buffer.from('simulated echo program') };

const BOXES = 20;
const RESPONSE_OFFSET = 10;
const MESSAGES_PER_BOX = 5;
const START_DELAY_MS = 8;
/** The firmware resets motors and sensors once more this long after a program, and starts no other meanwhile. */
const LATE_RESET_MS = 800;

/** The life of a program on the brick, and its mailboxes. */
export class ProgramSlot {
  #running: { name: string; boxes: Buffer[][] } | undefined;
  #next: { at: number; start?: string } | undefined;

  constructor(private readonly resetPorts: () => void) {}

  get name(): string | undefined {
    return this.#running?.name;
  }

  get isChanging(): boolean {
    return this.#next !== undefined;
  }

  /** Any other file ends at once, as a corrupt one does. */
  start(file: StoredFile, now: number): void {
    if (this.#running || this.#next) return;
    const runs = file.data.equals(ECHO_PROGRAM.data);
    this.#next = runs ? { at: now + START_DELAY_MS, start: file.name } : { at: now + LATE_RESET_MS };
  }

  stop(now: number): void {
    if (!this.#running) throw new Refusal(Status.noProgram);
    this.#running = undefined;
    this.#next = { at: now + LATE_RESET_MS };
    this.resetPorts();
  }

  forget(): void {
    this.#running = this.#next = undefined;
  }

  tick(now: number): void {
    if (!this.#next || now < this.#next.at) return;
    if (this.#next.start) this.#running = { name: this.#next.start, boxes: Array.from({ length: BOXES }, () => []) };
    this.#next = undefined;
    this.resetPorts();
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

  #box(inbox: number): Buffer[] {
    if (!this.#running) throw new Refusal(Status.noProgram);
    const box = this.#running.boxes[inbox];
    if (!box) throw new Refusal(Status.badMailbox);
    return box;
  }
}
