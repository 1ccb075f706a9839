import { isDeepStrictEqual } from 'node:util';
import type { ToolArguments, ToolOutput } from '#shared/catalog';
import { fieldOf, parseTypedOr } from '#shared/devices/networktables/fields';
import type { Sample } from '#shared/devices/networktables/tools/fields';
import { invalidArgument, quote } from '#shared/errors';
import { Budget } from '../analysis/budget';
import { Selector } from '../analysis/selector';
import { floatFromJson } from '../values/json';
import { Capture } from './capture';
import type { NtSession } from './session';

type Wait = ToolArguments<'nt_wait_for'>;

/** A float topic holds 0.1 as 0.10000000149. */
const asStored = (wanted: number, now: number): number => (Math.fround(wanted) === now ? now : wanted);

function createTest({ condition, value, tolerance }: Wait): (now: unknown, first: unknown) => boolean {
  const isSame = (a: unknown, b: unknown): boolean =>
    typeof a === 'number' && typeof b === 'number'
      ? Math.abs(a - asStored(b, a)) <= tolerance
      : isDeepStrictEqual(a, b);
  if (condition === 'changed') return (now, first) => !isSame(now, first);
  if (value === undefined) throw invalidArgument(`The condition ${condition} needs a value. Give one.`);
  // Hosts and shells often send 3 as "3".
  const meant = typeof value === 'string' ? parseTypedOr(value, value) : value;
  if (condition === 'eq' || condition === 'ne')
    return (now) => (isSame(now, value) || isSame(now, meant)) === (condition === 'eq');
  if (typeof meant !== 'number')
    throw invalidArgument(`The condition ${condition} needs a number, and not ${quote(value)}.`);
  return (now) => {
    const number = floatFromJson(now) ?? NaN;
    const bound = asStored(meant, number);
    return { gt: number > bound, gte: number >= bound, lt: number < bound, lte: number <= bound }[condition];
  };
}

export async function waitFor(
  session: NtSession,
  wait: Wait,
  signal: AbortSignal,
): Promise<Omit<ToolOutput<'nt_wait_for'>, 'connected'>> {
  const isMet = createTest(wait);
  const start = performance.now();
  const { client } = session;
  await session.untilKnown([wait.topic], signal);
  const first = fieldOf(client.read(wait.topic), wait.field);
  if (/^[gl]t/.test(wait.condition) && floatFromJson(first ?? 0) === undefined)
    throw invalidArgument(
      `The condition ${wait.condition} compares numbers, and the value is ${quote(first)}. Pick a number with field, or use eq.`,
    );
  let last: Sample | undefined;
  let met = false;
  const capture = new Capture(session, new Selector({ topics: [wait.topic] }), {}, (row) => {
    const value = fieldOf(row.value, wait.field);
    if (met || value === undefined) return;
    last = { time: row.time, value };
    met = isMet(value, first);
  });
  try {
    capture.start();
    await client.until(() => met, wait.timeout_seconds * 1000 - (performance.now() - start), signal);
  } finally {
    capture.stop();
  }
  const fits = new Budget().take(last ?? null);
  const notes = [
    !last &&
      `${quote(wait.topic)} had no value${wait.field ? ` with the field ${quote(wait.field)}` : ''}. Check the name with nt_list_topics and nt_get.`,
    !fits && 'The value is too long for a result.',
    ...capture.notes,
  ];
  return {
    met,
    value: null,
    ...(fits && last),
    elapsed_seconds: Math.round(performance.now() - start) / 1000,
    note: notes.filter(Boolean).join(' ') || undefined,
  };
}
