import type { BoardView, MicrobitView } from '#shared/devices/microbit/view';
import { toErrorData } from '#shared/errors';
import type { Look, Client } from '#main/hub/device';
import { sleep, type Clock } from '#main/platform/clock';
import type { Board } from './board';
import type { Boards } from './boards';
import { PIXELS, type Command } from './link/commands';
import { numbersOf, READINGS, channelsOf, outputValuesOf, PREFIX, readingsOf, type Reading } from './readings';

const PANEL = 'panel';
const WANTED_FOR_MS = 1000;
const ROUND_MS = 25;
const PIXELS_EVERY_MS = 75;
const RETRY_MS = 1000;
/** A value counts for this long after the next was due. */
const FRESH_FOR_MS = 1000;

/** Reads the window's board, for as long as its panel, the chart or a recording looks. */
export class Viewer {
  #client: Client | undefined;
  #board: Board | undefined;
  #status: Exclude<MicrobitView['status'], { kind: 'live' }> = { kind: 'unwatched' };
  #choice = 'usb';
  #polling: AbortController | undefined;
  /** By channel, and for the panel. */
  readonly #wantedAt = new Map<string, number>();
  readonly #askedAt = new Map<Command, number>();
  readonly #values = new Map<string, { value: number; staleAt: number }>();

  constructor(
    private readonly boards: Boards,
    private readonly clock: Clock,
  ) {}

  /** `choice` is only for show: the board is the one that the client's calls reach. */
  follow(client: Client, choice: string): void {
    this.#reset({ kind: 'connecting' });
    this.#client = client;
    this.#choice = choice;
  }

  /** Gives the board that it had. */
  letGo(): Board | undefined {
    const board = this.#board;
    this.#reset({ kind: 'disconnected' });
    this.#client = undefined;
    return board;
  }

  look({ isShown, channels }: { isShown: boolean; channels: string[] }): Look<MicrobitView> {
    const now = this.clock.now();
    const wanted = [...(isShown ? [PANEL] : []), ...channels.map((name) => name.slice(PREFIX.length))];
    for (const name of wanted) this.#wantedAt.set(name, now);
    if (wanted.length > 0 && this.#client && !this.#polling) void this.#poll(this.#client);
    const board = this.#describe();
    const open = this.boards.open.map(({ port }) => port);
    const values = Object.entries(board?.values ?? {}).map(([name, value]) => [PREFIX + name, value]);
    return {
      view: { choice: this.#choice, status: board ? { kind: 'live', board } : this.#status, open },
      channels: (this.#board ? channelsOf(this.#board) : []).map((name) => PREFIX + name),
      values: Object.fromEntries(values),
      simulated: board?.simulated ?? this.#choice === 'sim',
    };
  }

  #reset(status: { kind: 'connecting' | 'disconnected' }): void {
    this.#polling?.abort();
    this.#polling = this.#board = undefined;
    this.#status = status;
    this.#values.clear();
  }

  #describe(): BoardView | undefined {
    const board = this.#board;
    if (!board || board.link.broken.aborted) return undefined;
    const { busyWith, model } = board.session;
    const program = board.session.program ?? (busyWith ? 'none' : undefined);
    if (!program) return undefined;
    const fresh = [...this.#values].filter(
      ([, { value, staleAt }]) => this.clock.now() < staleAt && !Number.isNaN(value),
    );
    const values = { ...Object.fromEntries(fresh.map(([name, { value }]) => [name, value])), ...outputValuesOf(board) };
    const { port, isSimulated: simulated, pixels, pinsOn: outputs } = board;
    return { port, simulated, program, model, busyWith, pixels, values, outputs };
  }

  #isWanted(name: string): boolean {
    return this.clock.now() - (this.#wantedAt.get(name) ?? -Infinity) < WANTED_FOR_MS;
  }

  async #poll(client: Client): Promise<void> {
    const { signal } = (this.#polling = new AbortController());
    while (!signal.aborted && [...this.#wantedAt.keys()].some((name) => this.#isWanted(name))) {
      const pauseMs = await this.#round(client, signal).then(
        () => ROUND_MS,
        (error: unknown) => {
          if (!signal.aborted) this.#status = { kind: 'failed', error: toErrorData(error) };
          return RETRY_MS;
        },
      );
      await sleep(this.clock, pauseMs, signal).catch(() => {});
    }
    if (!signal.aborted) this.#polling = undefined;
  }

  async #round(client: Client, signal: AbortSignal): Promise<void> {
    const board = this.#board?.link.broken.aborted === false ? this.#board : await this.boards.of(client);
    signal.throwIfAborted();
    this.#board = board;
    this.#status = { kind: 'connecting' };
    await board.use(async () => {
      const { session } = board;
      if (session.busyWith) return;
      // A board that runs something else is not asked again and again.
      if (!session.program) await session.identify(signal);
      if (session.program === 'full' && this.#isWanted(PANEL) && this.#isDue(PIXELS, PIXELS_EVERY_MS))
        board.pixels = (await session.send(PIXELS, { signal })).text;
      for (const reading of READINGS) if (readingsOf(board).includes(reading)) await this.#read(board, reading, signal);
    });
  }

  async #read({ session }: Board, { command, channels, everyMs, pin }: Reading, signal: AbortSignal): Promise<void> {
    // Reading a pin makes it an input, so the panel alone does not.
    const isWanted = channels.some((name) => this.#isWanted(name)) || (pin === undefined && this.#isWanted(PANEL));
    if (!isWanted || !this.#isDue(command, everyMs)) return;
    const numbers = numbersOf(await session.send(command, { signal }));
    const staleAt = this.clock.now() + everyMs + FRESH_FOR_MS;
    channels.forEach((name, index) => this.#values.set(name, { value: numbers[index] ?? NaN, staleAt }));
  }

  #isDue(command: Command, everyMs: number): boolean {
    const now = this.clock.now();
    if (now - (this.#askedAt.get(command) ?? -Infinity) < everyMs) return false;
    this.#askedAt.set(command, now);
    return true;
  }
}
