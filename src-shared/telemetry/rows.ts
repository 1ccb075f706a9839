// A log's CSV: `elapsed_ms`, then a column for each channel.
import Papa from 'papaparse';

export interface Row {
  elapsedMs: number;
  /** A cell that is not a number is a missing value, and NaN. */
  values: number[];
}

export const NEW_LINE = '\r\n';

/** Each channel begins with a word of ours, so that no spreadsheet takes one for a formula. */
export const formatHeader = (channels: readonly string[]): string =>
  Papa.unparse([['elapsed_ms', ...channels]]) + NEW_LINE;

export const formatRow = (elapsedMs: number, values: readonly (number | undefined)[]): string =>
  [elapsedMs, ...values].join(',') + NEW_LINE;

const toNumber = (cell: string): number => (cell.trim() !== '' && Number.isFinite(Number(cell)) ? Number(cell) : NaN);

/** `lines` are whole. Each one whose first cell is a number is a row. */
export function parseRows(lines: string): { header: string[]; rows: Row[] } {
  // Some spreadsheets save semicolons. The first cell has no separator in it, which a channel's name can have.
  const [delimiter] = /[,;\t]/.exec(lines) ?? [];
  const { data } = Papa.parse<string[]>(lines, { skipEmptyLines: 'greedy', delimiter });
  const rows = data
    .map((cells) => cells.map(toNumber))
    .flatMap(([elapsedMs = NaN, ...values]) => (Number.isNaN(elapsedMs) ? [] : { elapsedMs, values }));
  return { header: (data[0] ?? []).slice(1).map((name) => name.trim()), rows };
}
