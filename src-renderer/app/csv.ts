import Papa from 'papaparse';

/** Text that a spreadsheet would take for a formula gets an apostrophe. The BOM makes Excel read it as UTF-8. */
export function toCsv(rows: unknown[][]): Uint8Array<ArrayBuffer> {
  return new TextEncoder().encode(`\uFEFF${Papa.unparse(rows, { escapeFormulae: /^[=+\-@\t\r]/ })}\r\n`);
}
