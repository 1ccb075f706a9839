#!/usr/bin/env node
// Measures how far simple motion strategies miss their target on the emulated brick, in virtual time.
// Import `measure` and `printTable` to put another controller through the same grid.

import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { boot, ROBOT_LOAD } from './index.mjs';
import { getOutput, OUTPUT_MODE, parseOutput, REGULATION, RUN_STATE, setOutput } from './src/telegrams.mjs';

export const TARGETS = [10, 45, 90, 360, 2000];
export const POWERS = [20, 40, 75, 100];
export const LOADS = { unloaded: { inertia: 0, friction: 0 }, robot: ROBOT_LOAD };

const PORT = 0;
const MOVE_TIMEOUT_MS = 30_000;
const WATCH_MS = 4000;
const SETTLED_BAND_DEGREES = 2;
const { on, brake, regulated } = OUTPUT_MODE;

/**
 * @typedef {object} Link what a strategy may do; each call lets virtual time pass
 * @property {(state: object) => void} set sends SetOutputState without asking for a reply
 * @property {() => ReturnType<typeof parseOutput>} read
 * @property {(ms: number) => void} sleep
 * @property {() => number} now
 * @typedef {(link: Link, degrees: number, power: number) => void} Strategy
 */

/** @type {Record<string, Strategy>} */
export const STRATEGIES = {
  /** Run regulated, poll the encoder flat out, and once past the target send nxt-python's brake. */
  'poll-and-brake'(link, degrees, power) {
    const target = link.read().rotationCount + degrees;
    link.set({ power, mode: on | regulated, regulation: REGULATION.speed });
    while (link.read().rotationCount < target);
    link.set({ power: 0, mode: on | brake | regulated, regulation: REGULATION.speed });
  },

  /** Leave it to the firmware's tacho limit. */
  'tacho-limit'(link, degrees, power) {
    link.set({ power, mode: on | brake | regulated, regulation: REGULATION.speed, limit: degrees });
    while (link.read().runState !== RUN_STATE.idle);
  },
};

/**
 * Runs one move from rest, then watches the shaft for four more seconds.
 * @param {import('./index.mjs').Brick} brick
 * @param {Strategy} strategy
 * @returns {{error: number, overshoot: number, returnedMs: number, settledMs: number}} degrees of true
 *   shaft angle; `settledMs` is when the shaft was last more than 2 degrees from where it ended
 */
export function measure(brick, strategy, { degrees, power, load, roundTripMs = 2 }) {
  const [motor] = brick.motors;
  brick.exchange(setOutput(PORT, { runState: RUN_STATE.idle }));
  brick.setLoad('A', { ...load, stalled: true });
  brick.advance(150);
  brick.exchange([0x00, 0x21, PORT]); // forget earlier tacho limits
  brick.setLoad('A', { stalled: false });
  brick.advance(5);

  const startMs = brick.now;
  const startDegrees = Math.round(motor.degrees);
  const track = [];
  const sleep = (ms) => {
    if (brick.now - startMs > MOVE_TIMEOUT_MS)
      throw new Error(`a move of ${degrees} degrees at power ${power} did not finish`);
    brick.advanceUntil(() => void track.push([brick.now - startMs, motor.degrees - startDegrees]), ms);
  };
  // The firmware answers on its next 1 ms tick; the rest of the round trip is the host's.
  const read = () => {
    const reply = brick.exchange(getOutput(PORT));
    sleep(roundTripMs - 1);
    return parseOutput(reply);
  };
  const set = (state) => brick.send(setOutput(PORT, { ...state, reply: false }));
  strategy({ set, read, sleep, now: () => brick.now }, degrees, power);
  const returnedMs = brick.now - startMs;
  sleep(WATCH_MS);

  const [, final] = track.at(-1);
  const [settledMs] = track.findLast(([, angle]) => Math.abs(angle - final) > SETTLED_BAND_DEGREES) ?? [0];
  const peak = track.reduce((most, [, angle]) => Math.max(most, angle), 0);
  return { error: final - degrees, overshoot: peak - degrees, returnedMs, settledMs };
}

/** Prints a Markdown table whose cells read: final error / peak overshoot / seconds to settle. */
export function printTable(brick, strategy, roundTripMs) {
  const signed = (value) => `${Math.round(value) > 0 ? '+' : ''}${Math.round(value)}`;
  console.log(`| load | target | ${POWERS.map((power) => `power ${power}`).join(' | ')} |`);
  console.log(`|---|---|${POWERS.map(() => '---|').join('')}`);
  for (const [name, load] of Object.entries(LOADS)) {
    for (const degrees of TARGETS) {
      const cells = POWERS.map((power) => {
        const { error, overshoot, settledMs } = measure(brick, strategy, { degrees, power, load, roundTripMs });
        return `${signed(error)} / ${signed(overshoot)} / ${(settledMs / 1000).toFixed(2)}`;
      });
      console.log(`| ${name} | ${degrees} | ${cells.join(' | ')} |`);
    }
  }
}

async function main() {
  const { values } = parseArgs({
    options: {
      strategy: { type: 'string', default: 'poll-and-brake' },
      'round-trip-ms': { type: 'string', default: '2' },
      firmware: { type: 'string' },
    },
  });
  const roundTripMs = Number(values['round-trip-ms']);
  if (!Object.hasOwn(STRATEGIES, values.strategy))
    throw new RangeError(`--strategy must be one of: ${Object.keys(STRATEGIES).join(', ')}`);
  if (!(roundTripMs >= 1)) throw new RangeError('--round-trip-ms must be at least 1');
  console.log(
    `${values.strategy}, ${roundTripMs} ms per round trip. Cells: final error (deg) / peak overshoot (deg) / settled after (s)\n`,
  );
  printTable(await boot({ firmware: values.firmware }), STRATEGIES[values.strategy], roundTripMs);
}

if (process.argv[1] && import.meta.url === pathToFileURL(process.argv[1]).href) {
  main().catch((error) => {
    console.error(error.message);
    process.exitCode = 1;
  });
}
