// What the JSON and TOML editors share. They splice text, so that all they do not touch stays byte for byte.

export type KeyPath = readonly string[];
export type Table = Record<string, unknown>;

export interface Syntax {
  language: 'json' | 'toml';
  /** Text without content is an empty table. Throws SyntaxProblem. */
  parse(text: string): unknown;
  /** Makes the tables on the way. What is at `path` already must not be a table. */
  set(text: string, path: KeyPath, value: unknown): string;
  remove(text: string, path: KeyPath): string;
}

export class SyntaxProblem extends Error {
  readonly line: number;
  readonly column: number;

  constructor(message: string, text: string, offset: number) {
    super(message);
    this.line = text.slice(0, offset).split('\n').length;
    this.column = offset - lineStart(text, offset) + 1;
  }
}

export function isTable(value: unknown): value is Table {
  return typeof value === 'object' && value !== null && !Array.isArray(value) && !(value instanceof Date);
}

export function valueAt(root: unknown, path: KeyPath): unknown {
  return path.reduce((value, key) => (isTable(value) && Object.hasOwn(value, key) ? value[key] : undefined), root);
}

export function splice(text: string, start: number, end: number, insertion = ''): string {
  return text.slice(0, start) + insertion + text.slice(end);
}

export function lineBreakOf(text: string): string {
  return /\r?\n/.exec(text)?.[0] ?? '\n';
}

export function lineStart(text: string, offset: number): number {
  return text.slice(0, offset).lastIndexOf('\n') + 1;
}

/** The offset of the line's break, or the end of the text. */
export function lineEnd(text: string, offset: number): number {
  return offset + text.slice(offset).search(/\r?\n|$/);
}

export function indentAt(text: string, offset: number): string {
  return /^[ \t]*/.exec(text.slice(lineStart(text, offset), offset))?.[0] ?? '';
}

/** Removes a range, and its line if nothing else is on it. */
export function cut(text: string, start: number, end: number): string {
  const [from, to] = [lineStart(text, start), lineEnd(text, end)];
  if ((text.slice(from, start) + text.slice(end, to)).trim() !== '') return splice(text, start, end);
  const before = text.slice(0, from);
  return to === text.length ? before.replace(/\r?\n$/, '') : before + text.slice(to).replace(/^\r?\n/, '');
}
