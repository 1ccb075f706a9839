// MicroPython's raw REPL, by which files get onto the board without flashing it.
import { RobotError } from '#shared/errors';
import { sleep } from '#main/platform/clock';
import { defer } from '#main/platform/deferred';
import type { Link } from '../link/link';

const PROMPT = 'raw REPL; CTRL-B to exit\r\n>';
const ENTER = { tries: 4, interruptMs: 150, promptMs: 1000 };
const ANSWER_MS = 8000;
/** There is no flow control, and a V1 holds 63 bytes. */
const PACE = { bytes: 32, ms: 10 };
const BYTES_PER_STATEMENT = 128;
const MOST_TEXT_KEPT = 4096;

function bytesLiteral(bytes: Buffer): string {
  const escape = (character: string): string => `\\x${character.charCodeAt(0).toString(16).padStart(2, '0')}`;
  return `b'${bytes.toString('latin1').replaceAll(/[^ -~]|['\\]/g, escape)}'`;
}

export class RawRepl {
  #received = '';
  #onText = (): void => {};
  readonly #listener = (text: string): void => {
    this.#received = (this.#received + text).slice(-MOST_TEXT_KEPT);
    this.#onText();
  };

  constructor(
    private readonly link: Link,
    private readonly signal: AbortSignal,
  ) {}

  /** Ends the running program, and frees its memory. */
  async enter(): Promise<void> {
    this.link.textListeners.add(this.#listener);
    for (let tries = 0; tries < ENTER.tries; tries++) {
      this.link.write('\x03\x03');
      await sleep(this.link.clock, ENTER.interruptMs, this.signal);
      this.#received = '';
      this.link.write('\r\x01');
      if ((await this.#until(PROMPT, ENTER.promptMs)) === undefined) continue;
      this.link.write('\x04');
      await this.#expect('soft reboot');
      await this.#expect(PROMPT);
      return;
    }
    throw new RobotError(
      'BOARD_PROGRAM_NEEDED',
      'MicroPython does not answer on this micro:bit, which probably runs MakeCode. Send it any program from python.microbit.org, close that tab, and install again.',
    );
  }

  /** With `restarts`, the board then runs its main.py. */
  leave(restarts: boolean): void {
    this.link.textListeners.delete(this.#listener);
    if (!this.link.broken.aborted) this.link.write(restarts ? '\x03\x02\x04' : '\x03\x02');
  }

  /** Gives what the code printed. */
  async run(code: string): Promise<string> {
    this.signal.throwIfAborted();
    const text = `${code}\x04`;
    for (let start = 0; start < text.length; start += PACE.bytes) {
      if (start > 0) await sleep(this.link.clock, PACE.ms);
      this.link.write(text.slice(start, start + PACE.bytes));
    }
    await this.#expect('OK');
    const printed = await this.#expect('\x04');
    const failure = (await this.#expect('\x04>')).trim().split('\n').at(-1);
    if (!failure) return printed.trim();
    const advice = /ENOSPC|OSError: (28|\[Errno 28)/.test(failure)
      ? 'Its storage is full: delete a file from it with an editor, and install again.'
      : 'Install again.';
    throw new RobotError('BOARD_ERROR', `The micro:bit reported ${failure}. ${advice}`);
  }

  /** Undefined if there is no such file. */
  async readFile(name: string): Promise<Buffer | undefined> {
    const size = Number(await this.run(`import os\nprint(os.size('${name}') if '${name}' in os.listdir() else -1)`));
    if (size === -1) return undefined;
    await this.run(`f=open('${name}','rb')\ndef r():\n for b in f.read(256):print('%02x'%b,end='')`);
    let hex = '';
    for (let start = 0; start < size; start += 256) hex += await this.run('r()');
    await this.run('f.close()');
    const bytes = Buffer.from(hex, 'hex');
    if (bytes.length === size) return bytes;
    throw new RobotError('BOARD_ERROR', `Bytes of ${name} were lost on the way. Try another cable, and install again.`);
  }

  /** Reads the file back, since lost bytes would leave a program that half works. */
  async writeFile(name: string, bytes: Buffer): Promise<void> {
    await this.run(`f=open('${name}','wb')\nw=f.write`);
    for (let start = 0; start < bytes.length; start += BYTES_PER_STATEMENT)
      await this.run(`w(${bytesLiteral(bytes.subarray(start, start + BYTES_PER_STATEMENT))})`);
    await this.run('f.close()');
    if ((await this.readFile(name))?.equals(bytes)) return;
    throw new RobotError('BOARD_ERROR', `${name} arrived garbled. Try another cable, and install again.`);
  }

  async #expect(mark: string): Promise<string> {
    const before = await this.#until(mark, ANSWER_MS);
    if (before !== undefined) return before;
    throw new RobotError('REPLY_LOST', 'The micro:bit stopped answering. Press its reset button, and install again.');
  }

  /** Gives what came before the mark. */
  async #until(mark: string, ms: number): Promise<string | undefined> {
    const found = defer<true>();
    this.#onText = () => {
      if (this.#received.includes(mark)) found.resolve(true);
    };
    this.#onText();
    if (!(await this.link.wait(found.promise, ms))) return undefined;
    const [before = '', ...after] = this.#received.split(mark);
    this.#received = after.join(mark);
    return before;
  }
}
