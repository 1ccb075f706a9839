import type { Client } from '#main/hub/device';
import { sleep } from '#main/platform/clock';
import { Mutex } from '#main/platform/mutex';
import type { Guard } from '../guard/guard';
import type { Link } from '../link/link';
import { Priority } from '../link/request-queue';
import {
  ioMapRead,
  ioMapWrite,
  LARGEST_IO_MAP_READ,
  LARGEST_IO_MAP_WRITE,
  Module,
  Screen,
  UiMap,
} from '../protocol/io-map';
import { drawLines } from '../protocol/screen';
import type { Command } from '../protocol/telegram';

const OTHERS_DRAW_MS = 50;

const setUiFlags = (flags: number): Command<void> => ioMapWrite(Module.ui, UiMap.flags, Buffer.of(flags));

/** The brick's screen, through the firmware's IO maps. */
export class Display {
  readonly #turns = new Mutex();
  #shown: { owner: Client; lines: readonly string[] } | undefined;

  constructor(
    private readonly link: Link,
    private readonly guard: Guard,
  ) {}

  capture(): Promise<Buffer> {
    return this.#turns.run(() => this.#read(Priority.request));
  }

  /** Holds up nobody, and so may catch a text half drawn. */
  glance(): Promise<Buffer> {
    return this.#read(Priority.window);
  }

  /** Takes the screen and the buttons from the menus, which would draw over the text. No lines give them back. */
  show(lines: readonly string[], owner: Client, signal: AbortSignal): Promise<void> {
    return this.#turns.run(async () => {
      signal.throwIfAborted();
      this.#shown = { owner, lines };
      await this.#draw();
      if (lines.length === 0) this.giveBack();
    });
  }

  /** After the guard or the menus have drawn over a client's text, or the guard over its own. */
  restore(): void {
    if (!this.#shown) return this.#leaveToGuard();
    const redraw = (): Promise<void> => sleep(this.link.clock, OTHERS_DRAW_MS).then(() => this.#draw());
    this.#turns.run(redraw).catch(() => {});
  }

  /** If `owner` is given, only if that client has the screen. */
  giveBack(owner = this.#shown?.owner): void {
    if (!this.#shown || this.#shown.owner !== owner) return;
    this.#shown = undefined;
    if (this.guard.isRunning) this.#leaveToGuard();
    else if (!this.guard.change) this.link.post(setUiFlags(UiMap.giveBack));
  }

  #leaveToGuard(): void {
    this.guard.heartbeat.screen = (this.guard.heartbeat.screen + 1) % 256;
    this.guard.heartbeat.update();
  }

  async #draw(): Promise<void> {
    await this.guard.untilUnchanging();
    const shown = this.#shown;
    if (!shown) return;
    // While the guard runs, the menus have neither, and their flags say that a program runs.
    if (!this.guard.isRunning) this.link.post(setUiFlags(UiMap.takeOver));
    const screen = drawLines(shown.lines);
    for (let done = 0; done < Screen.bytes && shown === this.#shown; done += LARGEST_IO_MAP_WRITE) {
      const bytes = screen.subarray(done, done + LARGEST_IO_MAP_WRITE);
      await this.link.request(ioMapWrite(Module.display, Screen.offset + done, bytes));
    }
  }

  async #read(priority: Priority): Promise<Buffer> {
    const screen = Buffer.alloc(Screen.bytes);
    for (let done = 0; done < Screen.bytes; done += LARGEST_IO_MAP_READ) {
      const length = Math.min(LARGEST_IO_MAP_READ, Screen.bytes - done);
      screen.set(await this.link.request(ioMapRead(Module.display, Screen.offset + done, length), { priority }), done);
    }
    return screen;
  }
}
