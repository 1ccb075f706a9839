import { BLANK_PIXELS, toImage } from '#shared/devices/microbit/board';
import type { protocolTools } from '#shared/devices/microbit/tools/protocol-tools';
import { within } from '#main/platform/clock';
import { parseImage, parseTune, toDisplayText } from '../content';
import { scroll, show, TEMPERATURE } from '../link/commands';
import { numbersOf } from '../readings';
import { send, type Context, type Handlers } from './context';

/** A basic program answers only when it has finished, and many hosts give up after a minute. */
const LONGEST_CALL_MS = 45_000;
const UNFINISHED = 'The program on the board confirms only at the end, and has not yet.';

async function isConfirmed({ services }: Context, answer: Promise<unknown>): Promise<boolean> {
  return (
    (await within(
      services.clock,
      LONGEST_CALL_MS,
      answer.then(() => true),
    )) ?? false
  );
}

/** Some hosts show only the text, so it says all that the other fields do. */
async function sentence(context: Context, text: string, note?: string): Promise<string> {
  return [(await context.board()).isSimulated ? `${text} (simulated)` : text, note].filter(Boolean).join('\n');
}

export const protocolHandlers: Handlers<keyof typeof protocolTools> = {
  async display_message(args, context) {
    const { text: message, note: changes } = toDisplayText(args.message);
    const isShown = await isConfirmed(context, send(context, scroll(message)));
    (await context.board()).pixels = BLANK_PIXELS;
    const note = isShown ? changes : [changes, UNFINISHED].join(' ').trim();
    return { text: await sentence(context, `${isShown ? 'Displayed' : 'Sent'}: ${message}`, note), message, note };
  },

  async display_image(args, context) {
    const pixels = parseImage(args.image);
    await send(context, show(toImage(pixels)));
    (await context.board()).pixels = pixels;
    return { text: await sentence(context, 'Displayed image'), image: toImage(pixels) };
  },

  async get_temperature(_, context) {
    const reply = await send(context, TEMPERATURE);
    return { temperature_celsius: numbersOf(reply)[0], timestamp: reply.timestamp };
  },

  async wait_for_button_press({ button = 'any', timeout }, { board, call }) {
    call.describeProgress(() => `Waiting for ${button === 'any' ? 'a button' : `button ${button.toUpperCase()}`}`);
    const press = await (await board()).buttons.wait(button, timeout * 1000, call.signal);
    if (press) return { button_pressed: press.button, timeout: false, timestamp: press.timestamp, waited_for: button };
    return { button_pressed: null, timeout: true, timestamp: null, waited_for: button, timeout_duration: timeout };
  },

  async play_music(args, context) {
    const { notes, ms } = parseTune(args.notes);
    const { session, outputs } = await context.board();
    await session.identify(context.call.signal);
    const note = (await isConfirmed(context, outputs.play(context.call, notes, ms))) ? undefined : UNFINISHED;
    const text = await sentence(context, `Playing ${notes.length} notes on micro:bit`, note);
    return { text, seconds: ms / 1000, note };
  },
};
