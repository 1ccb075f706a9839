export interface Row {
  what: string;
  ours: string;
  baseline: string;
  target: string;
  met: boolean;
}

export const ms = (value: number): string => `${value.toFixed(value < 100 ? 2 : 0)} ms`;

export function printTable(header: string[], rows: string[][]): void {
  const widths = header.map((title, column) => Math.max(title.length, ...rows.map((row) => row[column]?.length ?? 0)));
  const line = (cells: string[]): string =>
    `| ${cells.map((cell, column) => cell.padEnd(widths[column] ?? 0)).join(' | ')} |`;
  console.log(['', line(header), line(widths.map((width) => '-'.repeat(width))), ...rows.map(line)].join('\n'));
}

export function printRows(rows: Row[]): void {
  const cells = rows.map(({ what, ours, baseline, target, met }) => [
    what,
    ours,
    baseline,
    target,
    met ? 'met' : 'MISSED',
  ]);
  printTable(['What', 'Ours', 'Baseline', 'Target', ''], cells);
}
