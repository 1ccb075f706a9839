// The lines that go to the board, each with the reply that acknowledges it.
import type { Button } from '#shared/devices/microbit/board';
import { isStatus, type Reply } from './replies';

export interface Command {
  line: string;
  isAnswer: (reply: Reply) => boolean;
  /** What the answer's text is if nothing was garbled. */
  expected: string | RegExp;
  /** For one that a basic program knows too: how long that takes no other command meanwhile. */
  basicMs?: number;
  /** Why the board is deaf, if it is for long. */
  busyWith?: string;
  /** The same as `basicMs`, for our program. */
  blocksMs?: number;
}

/** With a stop behind it, such a line still fits the 63 bytes that a V1 can hold. */
export const LONGEST_LINE = 52;
const PART_LENGTH = 40;
/** A character is up to six columns, at 150 ms each. */
const SCROLL_MS_PER_CHARACTER = 900;
const CALIBRATION_MS = 52_000;

function own(name: string, text: string, expected: Command['expected']): Command {
  return { line: `${name}:${text}`, isAnswer: ({ kind }) => kind === name, expected };
}

function withStatus(line: string, beginning: string, rest: string): Command {
  return { line, isAnswer: (reply) => isStatus(reply, beginning), expected: beginning + rest, basicMs: 0 };
}

const numbers = (count: number): RegExp => new RegExp(`^-?\\d+(\\.\\d+)?(\\|-?\\d+){${count - 1}}$`);

export const HELLO = own('HELLO', '', /^\d+\|/);
export const STOP = own('STOP', '', '');
export const CALIBRATE = { ...own('CALIBRATE', '', ''), blocksMs: CALIBRATION_MS, busyWith: 'calibrating its compass' };
export const TEMPERATURE = { ...own('TEMP', '', numbers(1)), basicMs: 0 };
export const ACCELERATION = own('ACCEL', '', numbers(3));
export const LIGHT = own('LIGHT', '', numbers(1));
export const COMPASS = own('COMPASS', '', numbers(2));
export const BUTTONS = own('BUTTONS', '', numbers(2));
export const PIXELS = own('PIXELS', '', /^\d{25}$/);

export const scroll = (text: string): Command => ({
  ...withStatus(`MESSAGE:${text}`, 'displayed:', text),
  basicMs: (text.length + 1) * SCROLL_MS_PER_CHARACTER,
  busyWith: 'scrolling a message',
});

export const show = (image: string): Command => withStatus(`IMAGE:${image}`, 'displayed:', image);

export const play = (notes: string[], ms: number): Command => ({
  ...withStatus(`MUSIC:${notes.join(',')}`, 'music_played:', `${notes.length}_notes`),
  basicMs: ms,
  busyWith: 'playing a tune',
});

export const awaitButton = (button: Button | 'any', seconds: number): Command =>
  withStatus(`WAIT_BUTTON:${button}:${seconds}`, 'waiting_for_button:', button);

export const readPin = (pin: number, mode: 'digital' | 'analog'): Command =>
  own(mode.toUpperCase(), String(pin), numbers(1));

/** The board switches the pin off after `ms`. */
export const drivePin = (pin: number, level: number, ms: number): Command =>
  own('PIN', `${pin}:${level}:${ms}`, `${pin}:${level}:${ms}`);

/** As `drivePin`, but a pin that has gone off stays so, and the answer is `off`. */
export const renewPin = (pin: number, level: number, ms: number): Command =>
  own('KEEP', `${pin}:${level}:${ms}`, new RegExp(`^(off|${pin}:${level}:${ms})$`));

/** For our program: a long command as short ones, the last of which gets the long one's answer. */
export function inParts(command: Command): [parts: Command[], last: Command] {
  const { line } = command;
  if (line.length <= LONGEST_LINE) return [[], command];
  const parts = Array.from({ length: Math.ceil(line.length / PART_LENGTH) }, (_, index) => {
    const offset = index * PART_LENGTH;
    const piece = line.slice(offset, offset + PART_LENGTH);
    return own('PART', `${offset}:${piece}$`, String(offset + piece.length));
  });
  return [parts, { ...command, line: 'RUN:' }];
}

export function isIntact({ expected }: Command, { text }: Reply): boolean {
  return typeof expected === 'string' ? text === expected : expected.test(text);
}

export function isRefusal(reply: Reply): boolean {
  return reply.kind === 'ERROR' || isStatus(reply, 'music_error:');
}
