import type { MessagePort } from 'node:worker_threads';
import { LARGEST_SOURCE_BYTES } from '#shared/behaviors/language';
import { invalidArgument, messageOf, RobotError } from '#shared/errors';
import { realClock, within } from '#main/platform/clock';
import { Mutex } from '#main/platform/mutex';
import { Thread } from '#main/platform/thread';
import { Signal, wake, type CheckResult, type InterpreterReply, type InterpreterRequest } from './worker-protocol';

const SIGINT = 2;
/** Python notices an interrupt between two statements, which one huge calculation can put off for ever. */
const INTERRUPT_GRACE_MS = 250;
const MOST_IN_USE = 4;
/** One for a run, and one to check the editor's text meanwhile. */
const KEPT_WARM = 2;

/** One Python on its own thread. */
export class Interpreter {
  readonly signals = new Int32Array(new SharedArrayBuffer(Signal.cells * Int32Array.BYTES_PER_ELEMENT));
  readonly thread = new Thread<InterpreterRequest, InterpreterReply>('python.cjs', this.signals);
  #work: Promise<unknown> = Promise.resolve();

  /** Settles when the thread is free again. Rejects if it dies. The script's own outcome goes over `port`. */
  async run(source: string, port: MessagePort): Promise<void> {
    await this.#ask({ kind: 'run', source, port }, [port]);
  }

  /** Throws INVALID_BEHAVIOR with every problem. Gives the robot methods that it uses. */
  async check(source: string): Promise<string[]> {
    const bytes = Buffer.byteLength(source);
    if (bytes > LARGEST_SOURCE_BYTES)
      throw invalidArgument(`The script has ${bytes} bytes, and the most is ${LARGEST_SOURCE_BYTES}. Shorten it.`);
    // Through UTF-8, as when it is saved, since Python refuses half a surrogate pair.
    const { check } = await this.#ask({ kind: 'check', source: Buffer.from(source).toString() }).catch(
      (error: unknown) => {
        throw new RobotError(
          'INVALID_BEHAVIOR',
          `Python could not check the script (${messageOf(error)}). If it is deeply nested, simplify it.`,
        );
      },
    );
    if (check?.problems.length) throw invalidBehavior(check);
    return check?.methods ?? [];
  }

  /** Ends what it is doing, gently if that works. */
  async halt(): Promise<void> {
    // A script that has just ended needs a moment to say so.
    Atomics.store(this.signals, Signal.stop, 1);
    wake(this.signals);
    const isFree = this.#work.then(
      () => true,
      () => true,
    );
    if (await within(realClock, INTERRUPT_GRACE_MS / 10, isFree)) return;
    Atomics.store(this.signals, Signal.interrupt, SIGINT);
    if (!(await within(realClock, INTERRUPT_GRACE_MS, isFree))) this.thread.end();
  }

  async #ask(request: InterpreterRequest, transfer?: MessagePort[]): Promise<InterpreterReply> {
    this.signals.fill(0);
    const asking = this.thread.ask(request, transfer).then((reply) => {
      if (reply.isWorn) this.thread.end();
      return reply;
    });
    this.#work = asking;
    return asking;
  }
}

function invalidBehavior({ problems, hasMore }: CheckResult): RobotError {
  const lines = problems.map(({ line, column, message }) => `line ${line}, column ${column}: ${message}`);
  const count = `${hasMore ? 'more than ' : ''}${problems.length} problem${problems.length === 1 ? '' : 's'}`;
  return new RobotError('INVALID_BEHAVIOR', [`The script has ${count} to fix:`, ...lines].join('\n'), problems);
}

/** Python takes seconds to load, so interpreters are loaded when first needed and then kept. */
export class Interpreters {
  readonly #idle: Interpreter[] = [];
  readonly #inUse = new Set<Interpreter>();
  /** A check is short, so it is better waited for than given an interpreter of its own. */
  readonly #checks = new Mutex();

  check(source: string): Promise<string[]> {
    return this.#checks.run(async () => {
      const interpreter = this.#take();
      return interpreter.check(source).finally(() => this.#putBack(interpreter));
    });
  }

  /** Lends an interpreter that has passed `source`. Afterwards, whatever it still does is halted. */
  async withChecked<T>(source: string, work: (interpreter: Interpreter) => Promise<T>): Promise<T> {
    const interpreter = await this.#checks.run(async () => {
      if (this.#inUse.size >= MOST_IN_USE) {
        throw new RobotError(
          'LIMIT_REACHED',
          `${MOST_IN_USE} scripts are running or rehearsing already. Wait for one to end.`,
        );
      }
      const taken = this.#take();
      await taken.check(source).catch((error: unknown) => {
        this.#putBack(taken);
        throw error;
      });
      return taken;
    });
    try {
      return await work(interpreter);
    } finally {
      await interpreter.halt();
      this.#putBack(interpreter);
    }
  }

  close(): void {
    for (const { thread } of [...this.#idle, ...this.#inUse]) thread.end();
  }

  #take(): Interpreter {
    const interpreter = this.#idle.pop() ?? new Interpreter();
    this.#inUse.add(interpreter);
    return interpreter;
  }

  #putBack(interpreter: Interpreter): void {
    this.#inUse.delete(interpreter);
    if (interpreter.thread.isAlive && this.#idle.length < KEPT_WARM) this.#idle.push(interpreter);
    else interpreter.thread.end();
  }
}
