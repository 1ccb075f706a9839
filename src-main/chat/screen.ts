// All that the chat prints. Models and servers write what they like, so no control character of theirs gets through.
import { stripVTControlCharacters } from 'node:util';
import type { CallOutcome } from '#main/mcp/client';
import type { OfferedTool } from './toolbox';

const LONGEST_SUMMARY = 400;
const ERASE_LINE = '\r\x1b[K';
const STYLES = { plain: 0, dim: 2, red: 31, cyan: 36 };

export type Output = Pick<NodeJS.WriteStream, 'write'> & Partial<Pick<NodeJS.WriteStream, 'columns' | 'hasColors'>>;

export const printable = (text: string): string => stripVTControlCharacters(text).replace(/[^\P{Cc}\n\t]/gu, '');

function oneLine(text: string, longest: number): string {
  const line = printable(text).replace(/\s+/g, ' ').trim();
  return line.length > longest ? `${line.slice(0, longest - 3)}...` : line;
}

const styled = (output: Output, style: keyof typeof STYLES, text: string): string =>
  style !== 'plain' && output.hasColors?.() ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;

export class Screen {
  /** What the cursor's line holds. */
  #line: 'nothing' | 'speech' | 'status' = 'nothing';
  #isSpeaking = false;

  constructor(
    private readonly isVerbose = false,
    private readonly out: Output = process.stdout,
    private readonly err: Output = process.stderr,
  ) {}

  /** A piece of the model's reply. */
  say(piece: string): void {
    const text = this.#isSpeaking ? printable(piece) : printable(piece).trimStart();
    if (text === '') return;
    if (this.#line === 'status') this.endLine();
    this.out.write(text);
    this.#isSpeaking = true;
    this.#line = text.endsWith('\n') ? 'nothing' : 'speech';
  }

  /** Stays until the next output, and only at a terminal. */
  status(text: string): void {
    const { columns } = this.out;
    if (!columns || process.env.TERM === 'dumb') return;
    this.endLine();
    this.out.write(styled(this.out, 'dim', `  ${oneLine(text, columns - 8)}... `));
    this.#line = 'status';
  }

  call(name: string, args: string): void {
    this.#print(this.out, 'cyan', `-> ${this.#summary(`${name} ${args}`)}`);
  }

  outcome({ isOk, isSimulated, text }: CallOutcome): void {
    // The result says it too, but often past the end of the summary.
    const verdict = `${isOk ? 'ok' : 'failed'}${isSimulated ? ' (simulated)' : ''}`;
    this.#print(this.out, isOk ? 'dim' : 'red', `   ${verdict}: ${this.#summary(text)}`);
  }

  tools(tools: readonly OfferedTool[]): void {
    const width = Math.max(...tools.map(({ name }) => name.length));
    for (const { name, tool } of tools) {
      const [sentence = ''] = oneLine(tool.description ?? '', LONGEST_SUMMARY).split(/(?<=\.) /);
      this.print(`${name.padEnd(width)}  ${this.isVerbose ? (tool.description ?? '') : sentence}`.trimEnd());
    }
  }

  print(text: string): void {
    this.#print(this.out, 'plain', text);
  }

  note(text: string): void {
    this.#print(this.err, 'dim', text);
  }

  problem(text: string): void {
    this.#print(this.err, 'red', text);
  }

  endLine(): void {
    if (this.#line !== 'nothing') this.out.write(this.#line === 'status' ? ERASE_LINE : '\n');
    this.#line = 'nothing';
    this.#isSpeaking = false;
  }

  #summary(text: string): string {
    return this.isVerbose ? text : oneLine(text, LONGEST_SUMMARY);
  }

  #print(output: Output, style: keyof typeof STYLES, text: string): void {
    this.endLine();
    output.write(`${styled(output, style, printable(text))}\n`);
  }
}
