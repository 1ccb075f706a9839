import type { Program } from '#shared/devices/microbit/board';
import { quote, RobotError } from '#shared/errors';
import { sleep } from '#main/platform/clock';
import { awaitButton, HELLO, inParts, isIntact, isRefusal, STOP, type Command } from './commands';
import type { Link } from './link';
import { isRestart, type Reply } from './replies';
import { Turns, unlessAborted, type TurnOptions } from './turns';

const REPLY_MS = 5000;
const HELLO_MS = 500;
const PROBE_MS = 3000;
const STOP_MS = 1000;
const INTERRUPT_MS = 200;
/** A basic program reads a byte every 50 ms or so, and what does not fit its buffer is lost without a word. */
const BASIC = { firstBytes: 32, msPerByte: 55 };
/** A call does not queue behind what takes longer. */
const LONGEST_WAIT_MS = 20_000;

export const INSTALL_ADVICE =
  'The person can install ours in one step: in the app under Devices, or with "robot-nxt-control microbit install".';

export function programNeeded(program: Exclude<Program, 'full'>): RobotError {
  const cause =
    program === 'basic'
      ? 'The program on the micro:bit knows only messages, images, temperature, button waits and music.'
      : 'No program on the micro:bit answers. If it has one and is only busy, press its reset button.';
  return new RobotError('BOARD_PROGRAM_NEEDED', `${cause} ${INSTALL_ADVICE}`);
}

function check(command: Command, reply: Reply): Reply {
  if (isRestart(reply))
    throw new RobotError('DISCONNECTED', 'The micro:bit restarted during the command. Check its power, and try again.');
  if (isRefusal(reply)) {
    const advice = reply.text.includes('MemoryError')
      ? 'Send something shorter.'
      : 'Check the arguments, and try again.';
    throw new RobotError('BOARD_ERROR', `The micro:bit refused the command: ${reply.text}. ${advice}`);
  }
  if (isIntact(command, reply)) return reply;
  throw new RobotError(
    'BOARD_ERROR',
    `Bytes were lost on the way: the micro:bit answered ${quote(reply.text)}. Try again.`,
  );
}

/** Talks to whichever program the board runs: one command at a time, at that program's pace, each acknowledged. */
export class BoardSession {
  /** Undefined until it is known, and again after a restart or a silence. */
  program: Program | undefined;
  model: string | undefined;
  #busy: { what: string; until: number } | undefined;
  #identifying: Promise<Program> | undefined;
  readonly #lines = new Turns();
  readonly #longCommands = new Turns();

  constructor(readonly link: Link) {
    link.replyListeners.add((reply) => {
      const hasWoken = this.program === 'none' && ['STATUS', 'CALIBRATE'].includes(reply.kind);
      if (hasWoken || isRestart(reply)) this.program = undefined;
    });
  }

  get busyWith(): string | undefined {
    return this.#busy?.what;
  }

  async identify(signal?: AbortSignal): Promise<Program> {
    if (this.program && this.program !== 'none') return this.program;
    this.#identifying ??= this.#lines
      .take(async () => (this.program = (await this.#probe()) ?? (await this.#probe()) ?? 'none'))
      .finally(() => (this.#identifying = undefined));
    return unlessAborted(this.#identifying, signal);
  }

  async send(command: Command, options: TurnOptions = {}): Promise<Reply> {
    this.#assertNotBusy();
    const program = await this.identify(options.signal);
    if (program === 'none' || (program === 'basic' && command.basicMs === undefined)) throw programNeeded(program);
    if (program === 'basic') return this.#lines.take(() => this.#exchangeSlowly(command), options);
    const [parts, last] = inParts(command);
    const exchange = (line: Command): Promise<Reply> => this.#lines.take(() => this.#exchange(line), options);
    if (parts.length === 0) return exchange(last);
    // Other commands pass between the parts, but the board collects only one long command at a time.
    return this.#longCommands.take(async () => {
      for (const part of parts) await exchange(part);
      return exchange(last);
    }, options);
  }

  /** Passes the queue and any answer that is awaited. Gives whether our program acknowledged it. */
  async stopNow(): Promise<boolean> {
    this.link.write(`\n${STOP.line}\n`);
    return (await this.link.next(STOP.isAnswer, STOP_MS)) !== undefined;
  }

  /** The only way to end a basic program's tune. Gives whether it came back. */
  async restart(): Promise<boolean> {
    this.link.write('\x03');
    await sleep(this.link.clock, INTERRUPT_MS);
    this.link.write('\x03\x04');
    return (await this.link.next(isRestart, REPLY_MS)) !== undefined;
  }

  /** For work that speaks no line protocol, and may change the program. */
  alone<T>(what: string, work: () => Promise<T>, signal: AbortSignal): Promise<T> {
    this.#assertNotBusy();
    const run = (): Promise<T> => {
      this.program = undefined;
      return this.#whileBusy(what, Infinity, work);
    };
    return this.#lines.take(run, { signal });
  }

  #assertNotBusy(): void {
    if (!this.#busy || this.#busy.until - this.link.clock.now() < LONGEST_WAIT_MS) return;
    throw new RobotError('BOARD_BUSY', `The micro:bit is ${this.#busy.what}. Try again when it has finished.`);
  }

  #whileBusy<T>(what: string | undefined, ms: number, work: () => Promise<T>): Promise<T> {
    if (what && ms > 0) this.#busy = { what, until: this.link.clock.now() + ms };
    return work().finally(() => (this.#busy = undefined));
  }

  /** Undefined if the board started meanwhile, and so may have missed the question. */
  async #probe(): Promise<Program | undefined> {
    // A basic program ignores what it does not know. A wait of no time is its one command that changes nothing.
    const harmless = awaitButton('a', 0);
    const isTelling = (reply: Reply): boolean => HELLO.isAnswer(reply) || harmless.isAnswer(reply) || isRestart(reply);
    // The first line end finishes whatever an earlier program left half sent.
    this.link.write(`\n${HELLO.line}\n`);
    let reply = await this.link.next(isTelling, HELLO_MS);
    if (!reply) this.link.write(`${harmless.line}\n`);
    reply ??= await this.link.next(isTelling, PROBE_MS);
    if (!reply) return 'none';
    if (isRestart(reply)) return undefined;
    this.model = /nRF51/.test(reply.text) ? 'V1' : /nRF52/.test(reply.text) ? 'V2' : undefined;
    return HELLO.isAnswer(reply) ? 'full' : 'basic';
  }

  #exchange(command: Command): Promise<Reply> {
    const { line, busyWith, blocksMs = 0 } = command;
    return this.#whileBusy(busyWith, blocksMs, async () => {
      this.link.write(`${line}\n`);
      return this.#answerTo(command, blocksMs);
    });
  }

  #exchangeSlowly(command: Command): Promise<Reply> {
    const { line, busyWith, basicMs = 0 } = command;
    const ms = basicMs + line.length * BASIC.msPerByte;
    return this.#whileBusy(busyWith, ms, async () => {
      const text = `${line}\n`;
      this.link.write(text.slice(0, BASIC.firstBytes));
      const sending = new AbortController();
      const sendRest = async (): Promise<void> => {
        for (const character of text.slice(BASIC.firstBytes)) {
          await sleep(this.link.clock, BASIC.msPerByte, sending.signal);
          this.link.write(character);
        }
      };
      // Whatever ends the sending ends the wait for the answer too.
      sendRest().catch(() => {});
      return this.#answerTo(command, ms * 1.25).finally(() => sending.abort());
    });
  }

  async #answerTo(command: Command, workMs: number): Promise<Reply> {
    const ends = (reply: Reply): boolean => command.isAnswer(reply) || isRefusal(reply) || isRestart(reply);
    const reply = await this.link.next(ends, workMs + REPLY_MS);
    if (reply) return check(command, reply);
    this.program = undefined;
    const advice = command.blocksMs
      ? 'Tilt it until all its LEDs are lit, or press its reset button.'
      : 'Try again, or press its reset button.';
    throw new RobotError(
      'REPLY_LOST',
      `The micro:bit did not answer, so the command may or may not have run. ${advice}`,
    );
  }
}
