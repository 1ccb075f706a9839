/** One line from the board: `KIND|text|timestamp`. */
export interface Reply {
  kind: string;
  /** It can hold `|` itself. */
  text: string;
  timestamp: number;
}

/** No reply comes near it. A program that prints without end must not fill the memory. */
const LONGEST_LINE = 2000;

function parseReply(line: string): Reply[] {
  // A reset sends a NUL, perhaps in the middle of a line.
  const [kind = '', ...fields] = line.slice(line.lastIndexOf('\0') + 1).split('|');
  const last = fields.pop()?.trim() ?? '';
  if (!/^[A-Z_]+$/.test(kind) || !/^-?\d+(\.\d*)?$/.test(last)) return [];
  return [{ kind, text: fields.join('|'), timestamp: Number(last) }];
}

/** Finds the replies in what the board prints, however that is cut up. */
export class ReplyReader {
  #rest = '';

  push(text: string): Reply[] {
    const lines = (this.#rest + text).split('\n');
    this.#rest = lines.pop()?.slice(-LONGEST_LINE) ?? '';
    return lines.flatMap(parseReply);
  }
}

export function isStatus({ kind, text }: Reply, beginning: string): boolean {
  return kind === 'STATUS' && text.startsWith(beginning);
}

export function isRestart({ kind, text }: Reply): boolean {
  return kind === 'STATUS' && text === 'ready';
}
