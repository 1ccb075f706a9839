import type { Client } from '#main/hub/device';
import { Mutex } from '#main/platform/mutex';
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

const setUiFlags = (flags: number): Command<void> => ioMapWrite(Module.ui, UiMap.flags, Buffer.of(flags));

/** The brick's screen, through the firmware's IO maps. */
export class Display {
  readonly #turns = new Mutex();
  #owner: Client | undefined;

  constructor(private readonly link: Link) {}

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
      this.#owner = owner;
      await this.link.request(setUiFlags(UiMap.takeOver), { signal });
      const screen = drawLines(lines);
      for (let done = 0; done < Screen.bytes; done += LARGEST_IO_MAP_WRITE) {
        const bytes = screen.subarray(done, done + LARGEST_IO_MAP_WRITE);
        await this.link.request(ioMapWrite(Module.display, Screen.offset + done, bytes));
      }
      if (lines.length === 0) this.giveBack();
    });
  }

  /** If `owner` is given, only if that client has the screen. */
  giveBack(owner = this.#owner): void {
    if (!this.#owner || this.#owner !== owner) return;
    this.#owner = undefined;
    this.link.post(setUiFlags(UiMap.giveBack));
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
