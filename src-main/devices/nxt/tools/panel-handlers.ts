// The brick's speaker, screen, buttons and name.
import { encode } from 'fast-png';
import { invalidArgument, quote } from '#shared/errors';
import { sleep } from '#main/platform/clock';
import { keepAlive, playSoundFile, playTone, setBrickName, stopSound } from '../protocol/general';
import { ButtonMap, ioMapRead, Module, Screen } from '../protocol/io-map';
import { isDark, TEXT_COLUMNS, TEXT_LINES, toRows } from '../protocol/screen';
import { hasStatus, Status } from '../protocol/status';
import type { Handlers } from './context';
import { assertExtension } from './file-handlers';

/** Models read a 100 pixel image badly. */
const IMAGE_SCALE = 4;
const RENAME = { attempts: 20, pauseMs: 100 };

function toPng(screen: Buffer): string {
  const [width, height] = [Screen.width * IMAGE_SCALE, Screen.height * IMAGE_SCALE];
  const data = new Uint8Array(width * height).fill(255);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < Screen.width; x++) {
      const start = y * width + x * IMAGE_SCALE;
      if (isDark(screen, x, Math.floor(y / IMAGE_SCALE))) data.fill(0, start, start + IMAGE_SCALE);
    }
  }
  return Buffer.from(encode({ width, height, data, channels: 1 }, { zlib: { level: 1 } })).toString('base64');
}

function toLines(text: string): string[] {
  const [undrawable] = /[^ -~\r\n]/u.exec(text) ?? [];
  if (undrawable)
    throw invalidArgument(`text has ${quote(undrawable)}, which the screen's font lacks. Use plain ASCII.`);
  const wrap = new RegExp(`.{1,${TEXT_COLUMNS}}`, 'g');
  const lines =
    text.trimEnd() === ''
      ? []
      : text
          .trimEnd()
          .split(/\r\n?|\n/)
          .flatMap((line) => line.match(wrap) ?? ['']);
  if (lines.length <= TEXT_LINES) return lines;
  throw invalidArgument(
    `text needs ${lines.length} lines of ${TEXT_COLUMNS} characters, and the screen has ${TEXT_LINES}. Shorten it.`,
  );
}

export const panelHandlers: Handlers<
  | 'play_tone'
  | 'play_sound_file'
  | 'stop_sound'
  | 'set_brick_name'
  | 'keep_alive'
  | 'nxt_screenshot'
  | 'nxt_display_text'
  | 'nxt_buttons'
> = {
  async play_tone({ frequency_hz, duration_ms }, context) {
    await (await context.brick()).link.request(playTone(frequency_hz, duration_ms));
    return { ok: true, frequency_hz, duration_ms };
  },

  async play_sound_file({ name, loop }, context) {
    assertExtension(name, ['.rso']);
    const brick = await context.brick();
    // The firmware answers ok for a file that is not there.
    await brick.link.request(playSoundFile((await brick.files.find(name)).name, loop));
    return { ok: true, name, loop };
  },

  async stop_sound(_, context) {
    await (await context.brick()).link.request(stopSound());
    return { ok: true, state: 'stopped' };
  },

  async set_brick_name({ name }, context) {
    const brick = await context.brick();
    for (let attempt = 1; ; attempt++) {
      try {
        await brick.link.request(setBrickName(name));
        brick.identity = { ...brick.identity, name };
        return { ok: true, name };
      } catch (error) {
        if (attempt === RENAME.attempts || !hasStatus(error, Status.radioBusy)) throw error;
        await sleep(brick.link.clock, RENAME.pauseMs, context.call.signal);
      }
    }
  },

  async keep_alive(_, context) {
    return { ok: true, sleep_timeout_ms: await (await context.brick()).link.request(keepAlive()) };
  },

  async nxt_screenshot({ include_rows }, context) {
    const screen = await (await context.brick()).display.capture();
    return {
      width: Screen.width,
      height: Screen.height,
      ...(include_rows && { rows: toRows(screen) }),
      png_base64: toPng(screen),
    };
  },

  async nxt_display_text({ text }, context) {
    const lines = toLines(text);
    await (await context.brick()).display.show(lines, context.call.client, context.call.signal);
    return { ok: true, lines };
  },

  async nxt_buttons(_, context) {
    const map = await (await context.brick()).link.request(ioMapRead(Module.button, 0, ButtonMap.bytes));
    const button = (index: number): { pressed: boolean; presses: number } => ({
      pressed: (map.readUInt8(ButtonMap.states + index) & ButtonMap.down) !== 0,
      presses: map.readUInt8(index * ButtonMap.countBytes),
    });
    return { exit: button(0), right: button(1), left: button(2), enter: button(3) };
  },
};
