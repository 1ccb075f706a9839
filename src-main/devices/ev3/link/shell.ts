import type { Duplex } from 'node:stream';
import { defer, type Deferred } from '#main/platform/deferred';
import type { Reply, Step } from './link';
import { END_OF_REPLY, formatRequest, parseReply, PRELUDE, READY } from './shell-script';

/** A reading of everything is about 8 KB. */
const LONGEST_REPLY = 2 ** 18;
const END_LINE = new RegExp(`(^|\n)[${END_OF_REPLY}]\n`);

/** A shell that stays open, and answers requests in order. */
export class Shell {
  readonly #waiting: Deferred<Reply>[] = [];
  #unread = '';
  #isReady = false;

  constructor(
    private readonly stream: Pick<Duplex, 'on' | 'write' | 'setEncoding'>,
    private readonly onBroken: (cause: string) => void,
  ) {
    stream.setEncoding('utf8');
    stream.on('data', (text: string) => this.#receive(text));
    stream.on('error', (error: Error) => onBroken(error.message));
    stream.on('close', () => onBroken('its shell ended'));
    stream.write(PRELUDE);
  }

  exchange(steps: Step[]): Promise<Reply> {
    const reply = defer<Reply>();
    this.#waiting.push(reply);
    this.stream.write(formatRequest(steps));
    return reply.promise;
  }

  #receive(text: string): void {
    this.#unread += text;
    this.#isReady ||= this.#takeUpTo(new RegExp(`${READY}\n`)) !== undefined;
    for (let reply; this.#isReady && (reply = this.#takeUpTo(END_LINE)) !== undefined;)
      this.#waiting.shift()?.resolve(parseReply(reply.split('\n')));
    if (this.#unread.length > LONGEST_REPLY) this.onBroken('it sent far more than was asked for');
  }

  #takeUpTo(marker: RegExp): string | undefined {
    const match = marker.exec(this.#unread);
    if (!match) return undefined;
    const taken = this.#unread.slice(0, match.index);
    this.#unread = this.#unread.slice(match.index + match[0].length);
    return taken;
  }
}
