import * as z from 'zod';
import * as f from './fields';
import { fileName } from './file-tools';

const button = z.object({ pressed: f.flag, presses: f.number });
const inbox = z.int().min(0).max(19);

export const brickTools = {
  nxt_info: f.nxtTool({
    title: 'Read brick information',
    description:
      "Read the brick's name, address, battery, free flash and versions, and what stops it if the computer dies. A safe first call.",
    effect: 'read',
    input: {},
    output: f.brickInfo.shape,
  }),
  query_all_state: f.nxtTool({
    title: 'Read the whole brick',
    description: 'Read the brick, all motors and all sensors. Ports of unknown type stay untouched, and show raw.',
    effect: 'read',
    input: { format: z.enum(['text', 'json']).default('text') },
    output: {
      text: f.text.optional(),
      brick: f.brickInfo.optional(),
      motors: z.array(f.motorRow).optional(),
      sensors: z.array(f.sensorRow).optional(),
    },
    textField: 'text',
  }),
  play_tone: f.nxtTool({
    title: 'Play a tone',
    description: 'Start a tone and return at once. It replaces a tone that is playing.',
    effect: 'act',
    input: { frequency_hz: f.toneHertz, duration_ms: f.toneMs },
    output: { ok: f.ok, frequency_hz: f.number, duration_ms: f.number },
  }),
  play_sound_file: f.nxtTool({
    title: 'Play a sound file',
    description: 'Start a .rso file that is on the brick. A loop plays until stop_sound.',
    effect: 'act',
    input: { name: fileName, loop: f.flag.default(false) },
    output: { ok: f.ok, name: f.text, loop: f.flag },
  }),
  stop_sound: f.nxtTool({
    title: 'Stop the sound',
    description: 'Stop the tone or sound file that is playing.',
    effect: 'stop',
    stops: 'part',
    input: {},
    output: { ok: f.ok, state: f.text },
  }),
  start_program: f.nxtTool({
    title: 'Start a program',
    description:
      'Start a .rxe program that is on the brick. It drives the motors by itself and outlives this client, so it is refused under a power cap. It clears motor positions. state is running, or finished for a very short program.',
    effect: 'motion',
    input: { name: fileName },
    output: { ok: f.ok, program: f.text, state: f.text, reason: f.text.optional(), note: f.text.optional() },
  }),
  stop_program: f.nxtTool({
    title: 'Stop the program',
    description: 'End the program that runs on the brick, if any. Its motors coast, and their positions are cleared.',
    effect: 'stop',
    stops: 'part',
    input: {},
    output: { ok: f.ok, state: f.text },
  }),
  current_program: f.nxtTool({
    title: 'Read the running program',
    description: 'Read which program runs on the brick. program is null if none does.',
    effect: 'read',
    input: {},
    output: { running: f.flag, program: f.text.nullable() },
  }),
  mailbox_send: f.nxtTool({
    title: 'Send a mailbox message',
    description:
      'Send text to the program on the brick, which reads inboxes 0 to 9. Each keeps its last five messages.',
    effect: 'act',
    input: { inbox, data: z.string().max(58).describe('At most 58 bytes as UTF-8.') },
    output: { ok: f.ok, inbox: f.number, bytes: f.number },
  }),
  mailbox_receive: f.nxtTool({
    title: 'Receive a mailbox message',
    description:
      "Take the oldest message of an inbox. The brick's program answers in 10 to 19. data is null if it is empty.",
    effect: 'destroy',
    onlyObserves: ({ remove }) => !remove,
    input: { inbox, remove: f.flag.default(true) },
    output: { inbox: f.number, removed: f.flag, data: f.text.nullable(), data_base64: f.text.optional() },
  }),
  set_brick_name: f.nxtTool({
    title: 'Rename the brick',
    description: 'Rename the brick. After a restart the firmware keeps only the first 8 characters.',
    effect: 'adjust',
    input: {
      name: z
        .string()
        .min(1)
        .max(15)
        .refine((name) => /^[ -~]*$/.test(name), 'must be plain ASCII, without accents'),
    },
    output: { ok: f.ok, name: f.text },
  }),
  keep_alive: f.nxtTool({
    title: 'Keep the brick awake',
    description: "Restart the brick's sleep timer and read its length. A brick in use is kept awake anyway.",
    effect: 'adjust',
    input: {},
    output: { ok: f.ok, sleep_timeout_ms: f.number },
  }),
  nxt_screenshot: f.nxtTool({
    title: "See the brick's screen",
    description: "Get the brick's 100 x 64 screen as an image.",
    effect: 'read',
    input: { include_rows: f.flag.default(false).describe('Also give it as 64 lines of text, # for dark.') },
    output: { width: f.number, height: f.number, rows: z.array(f.text).optional(), png_base64: f.text },
    imageField: 'png_base64',
  }),
  nxt_display_text: f.nxtTool({
    title: "Write on the brick's screen",
    description:
      "Show up to 8 lines of 16 ASCII characters on the brick; longer lines wrap. Its buttons leave the menus alone meanwhile. Empty text gives both back, as does this client's exit.",
    effect: 'adjust',
    input: { text: z.string().max(256) },
    output: { ok: f.ok, lines: z.array(f.text) },
  }),
  nxt_buttons: f.nxtTool({
    title: "Read the brick's buttons",
    description:
      'Read which buttons are down. presses counts up to 255 and wraps; compare two calls to catch a short press.',
    effect: 'read',
    input: {},
    output: { exit: button, right: button, left: button, enter: button },
  }),
};
