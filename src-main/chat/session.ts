// The loop at the terminal: lines, commands, and Ctrl-C.
import { formatError, quote } from '#shared/errors';
import { ChatError } from './chat-error';
import type { Conversation } from './conversation';
import type { History } from './history';
import { Prompt } from './prompt';
import type { Screen } from './screen';
import type { Toolbox } from './toolbox';

const EXIT_INTERRUPTED = 130;

const COMMANDS = {
  '/stop': 'stop the motors, without asking the model',
  '/tools': 'list the tools',
  '/clear': 'start a new conversation',
  '/help': 'show this',
  '/exit': 'leave, which stops the motors; so does Ctrl-D',
};
const HELP = Object.entries(COMMANDS).map(([command, job]) => `${command.padEnd(7)} ${job}`);

export const describeFailure = (error: unknown): string =>
  error instanceof ChatError ? error.message : formatError(error);

export class ChatSession {
  readonly #prompt: Prompt;
  readonly #isInteractive: boolean;
  #turn: AbortController | undefined;
  #stopping: Promise<void> | undefined;
  #leavesAtCtrlC = false;
  #exitCode = 0;

  /** With a history, a person is typing. Without, the lines come from a pipe. */
  constructor(
    private readonly conversation: Conversation,
    private readonly toolbox: Toolbox,
    private readonly screen: Screen,
    history: History | undefined,
  ) {
    this.#isInteractive = history !== undefined;
    this.#prompt = new Prompt({
      history,
      completions: Object.keys(COMMANDS),
      intercept: (line) => this.#interceptStop(line),
      onCtrlC: (hadText) => this.#onCtrlC(hadText),
    });
  }

  /** Gives the exit code. */
  async run(): Promise<number> {
    process.on('SIGINT', () => this.#onCtrlC(false));
    for (;;) {
      await this.#untilStopped();
      const line = await this.#prompt.next();
      if (line === undefined || /^\/?(exit|quit)$/i.test(line)) break;
      if (line === '') continue;
      this.#leavesAtCtrlC = false;
      await (line.startsWith('/') ? this.#obey(line.toLowerCase()) : this.#takeTurn(line));
    }
    this.#prompt.close();
    await this.#untilStopped();
    return this.#exitCode;
  }

  async #untilStopped(): Promise<void> {
    while (this.#stopping) await this.#stopping;
  }

  async #obey(command: string): Promise<void> {
    if (command === '/stop') return this.#stop({ evenUnused: true });
    if (command === '/tools') return this.screen.tools(this.toolbox.tools);
    if (command === '/help') return this.screen.print(HELP.join('\n'));
    if (command !== '/clear') return this.#fail(`There is no command ${quote(command)}. Type /help.`);
    this.conversation.clear();
    this.screen.note('The model has forgotten the conversation.');
  }

  async #takeTurn(line: string): Promise<void> {
    this.#turn = new AbortController();
    const { failure, hasMoved } = await this.conversation.take(line, this.#turn.signal);
    this.#turn = undefined;
    this.screen.endLine();
    if (failure === undefined) return;
    this.#fail(describeFailure(failure));
    // The model may have started a run that it meant to end.
    if (hasMoved) await this.#stop();
  }

  /** A "stop" that is typed during a turn must not wait for the end of it. */
  #interceptStop(line: string): boolean {
    if (!this.#isInteractive || !this.#turn || !/^\/?stop[.!]*$/i.test(line)) return false;
    this.#interrupt({ evenUnused: true });
    return true;
  }

  #onCtrlC(hadText: boolean): void {
    const isIdle = !this.#turn && !this.#stopping && !hadText;
    const isLeaving = !this.#isInteractive || (isIdle && this.#leavesAtCtrlC);
    this.#interrupt();
    this.#leavesAtCtrlC = isIdle;
    if (!this.#isInteractive) this.#exitCode = EXIT_INTERRUPTED;
    if (isLeaving) this.#prompt.close();
    else if (isIdle) this.screen.note('Press Ctrl-C again to leave.');
  }

  #interrupt(scope?: { evenUnused: boolean }): void {
    const turn = this.#turn;
    turn?.abort();
    void this.#stop(scope);
    this.#prompt.discard();
    if (turn) this.screen.note('Interrupted.');
  }

  /** Each call sends its own stop, even while an earlier one still waits to be confirmed. */
  #stop(scope?: { evenUnused: boolean }): Promise<void> {
    const reported = this.toolbox.stopMotors(scope).then((outcomes) => {
      for (const { tool, ...outcome } of outcomes) {
        this.screen.call(tool, '{}');
        this.screen.outcome(outcome);
      }
      for (const { isOk, verdict } of outcomes) {
        if (isOk) this.screen.print(verdict);
        else this.#fail(verdict);
      }
      if (outcomes.length === 0 && scope?.evenUnused) this.screen.note('These toolsets have no motors to stop.');
    });
    const stopping = Promise.all([this.#stopping, reported]).then(() => {
      if (this.#stopping === stopping) this.#stopping = undefined;
    });
    return (this.#stopping = stopping);
  }

  /** A person has seen the message, and a script has only the exit code. */
  #fail(message: string): void {
    this.screen.problem(message);
    if (!this.#isInteractive) this.#exitCode ||= 1;
  }
}
