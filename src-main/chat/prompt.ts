// The person's lines, from a terminal with editing and history, or from a pipe.
import { createInterface, type Interface } from 'node:readline';
import { defer } from '#main/platform/deferred';
import { HISTORY_SIZE, type History } from './history';

export interface PromptOptions {
  /** Given only at a terminal. */
  history?: History;
  completions: readonly string[];
  /** Sees each line at once, even during a turn. True if that has dealt with it. */
  intercept(line: string): boolean;
  onCtrlC(hadText: boolean): void;
}

export class Prompt {
  readonly #reader: Interface;
  readonly #isShown: boolean;
  #waiting: string[] = [];
  #changed = defer();
  #isClosed = false;
  #isAsking = false;

  constructor(options: PromptOptions) {
    const { history, completions } = options;
    this.#isShown = history !== undefined;
    this.#reader = createInterface({
      input: process.stdin,
      output: history && process.stdout,
      prompt: 'you> ',
      history: history?.lines,
      historySize: HISTORY_SIZE,
      removeHistoryDuplicates: true,
      crlfDelay: Infinity,
      completer: (line: string) => [line === '' ? [] : completions.filter((word) => word.startsWith(line)), line],
    });
    // Node turns this off during a paste, and then puts the text at the end of the line, wherever the cursor is.
    Object.defineProperty(this.#reader, 'isCompletionEnabled', { get: () => true, set: () => {} });
    this.#reader.on('history', (lines) => void history?.save(lines));
    this.#reader.on('line', (line) => {
      this.#isAsking = false;
      if (!options.intercept(line.trim())) this.#waiting.push(line.trim());
      this.#changed.resolve();
    });
    this.#reader.on('close', () => {
      this.#isClosed = true;
      this.#changed.resolve();
    });
    this.#reader.on('SIGINT', () => options.onCtrlC(this.#reader.line !== ''));
    // Ctrl-Z would freeze the chat while its motors run on.
    this.#reader.on('SIGTSTP', () => options.onCtrlC(true));
  }

  /** Undefined at the end of the input, and empty after `discard`. */
  async next(): Promise<string | undefined> {
    if (this.#waiting.length === 0 && !this.#isClosed) {
      this.#changed = defer();
      this.#isAsking = this.#isShown;
      if (this.#isShown) this.#reader.prompt(true);
      await this.#changed.promise;
    }
    if (this.#waiting.length > 0) return this.#waiting.shift();
    this.#leaveLine();
    return this.#isClosed ? undefined : '';
  }

  /** Forgets whatever was typed ahead, which must not move the robot after a stop. */
  discard(): void {
    this.#waiting = [];
    if (!this.#isClosed && this.#reader.line) {
      this.#reader.write(null, { ctrl: true, name: 'e' });
      this.#reader.write(null, { ctrl: true, name: 'u' });
      this.#isAsking = true;
    }
    this.#leaveLine();
    this.#changed.resolve();
  }

  close(): void {
    this.discard();
    this.#reader.close();
    process.stdin.destroy();
  }

  #leaveLine(): void {
    if (this.#isAsking) process.stdout.write('\n');
    this.#isAsking = false;
  }
}
