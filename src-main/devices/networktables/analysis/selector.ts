import { setImmediate } from 'node:timers/promises';
import { createContext, Script, type Context } from 'node:vm';
import { escapeRegex } from '#shared/devices/networktables/fields';
import { invalidArgument, messageOf, quote } from '#shared/errors';
import { Mutex } from '#main/platform/mutex';

/** Well under the second after which a server drops a silent client. */
const LONGEST_MATCH_MS = 400;
const SLOW_MATCH_MS = 20;
const MOST_SLOW_MS = 2000;
const MATCH_ALL = new Script('names.map((name) => patterns.every((pattern) => pattern.test(name)))');
const turns = new Mutex();

export interface Selection {
  prefixes?: string[];
  topics?: string[];
  regex?: string;
  wildcard?: string;
}

function wildcardToRegex(wildcard: string): string {
  const source = wildcard.replaceAll(
    /(\*+)|\[(!?)([^\]]+)\]|[^]/g,
    (token, stars?: string, not?: string, set?: string) => {
      if (set !== undefined) return `[${not ? '^' : ''}${escapeRegex(set)}]`;
      return stars ? '[^]*' : token === '?' ? '[^]' : escapeRegex(token);
    },
  );
  return `^${source}$`;
}

function compile(name: string, given: string, source: string): RegExp {
  // Python's way to ask for any letter case.
  const ignoresCase = source.startsWith('(?i)');
  try {
    return new RegExp(ignoresCase ? source.slice(4) : source, ignoresCase ? 'i' : '');
  } catch (error) {
    throw invalidArgument(
      `The ${name} ${quote(given)} is not valid (${messageOf(error).split(': ').at(-1)}). Correct it.`,
    );
  }
}

/** Which topics are wanted. A name must pass each kind of filter that is given. */
export class Selector {
  /** The bare / stands for everything, since it would miss the names that have no leading slash. */
  readonly prefixes: string[];
  readonly topics: Set<string>;
  readonly #context: Context | undefined;
  readonly #verdicts = new Map<string, boolean>();
  #slowMs = 0;

  constructor({ prefixes = [], topics = [], regex, wildcard }: Selection) {
    this.prefixes = prefixes.map((prefix) => (prefix === '/' ? '' : prefix));
    this.topics = new Set(topics);
    const patterns = [
      ...(regex ? [compile('regex', regex, regex)] : []),
      ...(wildcard ? [compile('wildcard', wildcard, wildcardToRegex(wildcard))] : []),
    ];
    this.#context = patterns.length > 0 ? createContext({ patterns }) : undefined;
  }

  static forFilters({ prefix, regex, wildcard }: Omit<Selection, 'prefixes'> & { prefix?: string }): Selector {
    return new Selector({ prefixes: prefix ? [prefix] : [], regex, wildcard });
  }

  /** For a capture, which has to say what it wants. One whose rows go into the result must not want everything. */
  static forCapture(selection: Selection, isInline: boolean): Selector {
    const selector = new Selector(selection);
    if (selector.hasPatterns || selector.topics.size > 0) return selector;
    if (selector.prefixes.length === 0)
      throw invalidArgument('No topics are selected. Give prefixes, topics, regex or wildcard.');
    if (isInline && selector.prefixes.includes(''))
      throw invalidArgument(
        'The bare prefix "/" is too broad for rows in a result. Narrow it, as in /SmartDashboard/, or capture everything with output="file" or nt-recorder.',
      );
    return selector;
  }

  get hasPatterns(): boolean {
    return this.#context !== undefined;
  }

  matches(name: string): boolean {
    return this.#verdicts.get(name) ?? this.filter([name]).length > 0;
  }

  /** As `filter`, after the sockets have been read, so that several slow patterns in a row cannot starve a link. */
  filterInTurn(names: readonly string[]): Promise<string[]> {
    return turns.run(() => setImmediate().then(() => this.filter(names)));
  }

  /** Throws if a pattern takes too long. */
  filter(names: readonly string[]): string[] {
    const { prefixes, topics } = this;
    const fresh = names.filter((name) => !this.#verdicts.has(name));
    const candidates = fresh
      .filter((name) => topics.size === 0 || topics.has(name))
      .filter((name) => prefixes.length === 0 || prefixes.some((prefix) => name.startsWith(prefix)));
    const passed = new Set(this.#matchPatterns(candidates));
    for (const name of fresh) this.#verdicts.set(name, passed.has(name));
    return names.filter((name) => this.#verdicts.get(name));
  }

  #matchPatterns(names: string[]): string[] {
    if (!this.#context || names.length === 0) return names;
    const start = performance.now();
    try {
      // A time limit can interrupt a script, and nothing else can interrupt a regular expression.
      const verdicts: boolean[] = MATCH_ALL.runInContext(Object.assign(this.#context, { names }), {
        timeout: LONGEST_MATCH_MS,
      });
      if (performance.now() - start > SLOW_MATCH_MS) this.#slowMs += performance.now() - start;
      if (this.#slowMs < MOST_SLOW_MS) return names.filter((_, index) => verdicts[index]);
    } catch (error) {
      if (!isTimeout(error)) throw error;
    }
    throw invalidArgument(
      'The regex or wildcard is too slow. Leave out nested repeats such as (a+)+, or use a prefix.',
    );
  }
}

/** The error comes from the script's own realm, where `instanceof` does not hold. */
function isTimeout(error: unknown): boolean {
  return Object(error).code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
}
