import Papa from 'papaparse';
import { percentile } from '#shared/numbers';
import { Samples } from './samples';

const LEAST_GAP_MS = 500;
/** As a multiple of the usual time between two rows. */
const GAP_INTERVALS = 4;

/** Reads a log's CSV, whose first column is `elapsed_ms`. A cell that is not a number is a missing value. */
export function parseLog(csv: string, startedAt: number): { samples: Samples; channels: string[] } {
  const [[, ...header] = [], ...lines] = Papa.parse<string[]>(csv, { skipEmptyLines: 'greedy' }).data;
  const channels = header.map((name) => name.trim());
  const rows = lines
    .map((cells) => cells.map((cell) => (cell.trim() !== '' && Number.isFinite(Number(cell)) ? Number(cell) : NaN)))
    .flatMap(([elapsedMs = NaN, ...values]) => (Number.isNaN(elapsedMs) ? [] : { elapsedMs, values }))
    .toSorted((a, b) => a.elapsedMs - b.elapsedMs);
  const intervals = rows.slice(1).map(({ elapsedMs }, index) => elapsedMs - (rows[index]?.elapsedMs ?? 0));
  const gapMs = Math.max(LEAST_GAP_MS, GAP_INTERVALS * (percentile(intervals, 0.5) || 0));
  const samples = new Samples(rows.length + intervals.filter((ms) => ms > gapMs).length + 1, gapMs);
  for (const { elapsedMs, values } of rows)
    samples.push(
      startedAt + elapsedMs,
      Object.fromEntries(channels.map((name, index) => [name, values[index] ?? NaN])),
    );
  return { samples, channels };
}
