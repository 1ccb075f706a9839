// The five tools that any program with the line protocol can serve.
import * as z from 'zod';
import { LONGEST_MESSAGE } from '../board';
import { microbitTool, note, timestamp } from './fields';

export const protocolTools = {
  display_message: microbitTool({
    title: 'Scroll a message',
    description: `Scroll text once across the micro:bit's LEDs, at about a second a character. It shows up to ${LONGEST_MESSAGE} ASCII characters.`,
    effect: 'act',
    input: { message: z.string().max(10_000) },
    output: { text: z.string(), message: z.string(), note },
    textField: 'text',
  }),
  display_image: microbitTool({
    title: 'Show an image',
    description: "Show an image on the micro:bit's 5x5 LEDs, until something else is shown.",
    effect: 'adjust',
    input: {
      image: z
        .string()
        .max(200)
        .describe('Five rows of five digits, 0 (off) to 9 (brightest), such as 00300:03630:36963:03630:00300.'),
    },
    output: { text: z.string(), image: z.string() },
    textField: 'text',
  }),
  get_temperature: microbitTool({
    title: 'Read the temperature',
    description: "Read the temperature of the micro:bit's processor, which can be a few degrees above the room's.",
    effect: 'read',
    input: {},
    output: { temperature_celsius: z.number(), timestamp },
  }),
  wait_for_button_press: microbitTool({
    title: 'Wait for a button',
    description:
      'Wait until a button of the micro:bit is pressed. Earlier presses do not count. Other tools work meanwhile.',
    effect: 'read',
    input: {
      button: z.enum(['a', 'b', 'any']).optional().describe('Without it, any.'),
      timeout: z.number().min(0).max(300).default(10).describe('In seconds.'),
    },
    output: {
      button_pressed: z.enum(['a', 'b']).nullable(),
      timeout: z.boolean(),
      timestamp: timestamp.nullable(),
      waited_for: z.string(),
      timeout_duration: z.number().optional(),
    },
  }),
  play_music: microbitTool({
    title: 'Play a tune',
    description: "Play notes on the micro:bit's pin 0, and on a V2's speaker. The person's STOP ends and blocks it.",
    effect: 'act',
    endsAtStop: true,
    input: {
      notes: z
        .array(z.string().max(20))
        .min(1)
        .max(200)
        .describe(
          'Each is a letter (R rests), # or b, an octave, and a length in 125 ms ticks: C4:8 lasts 1 s, F#5:2 a quarter. Octave and length carry over, from 4 and 4.',
        ),
    },
    output: { text: z.string(), seconds: z.number(), note },
    textField: 'text',
  }),
};
