// TOML spells a table in three ways: under a header, with dotted keys, or inline. An edit follows the one it finds.
import { getStaticTOMLValue, ParseError, parseTOML, type AST } from 'toml-eslint-parser';
import { cut, indentAt, isTable, lineBreakOf, lineEnd, lineStart, splice, SyntaxProblem } from './syntax';
import type { KeyPath, Syntax } from './syntax';

interface Pair {
  node: AST.TOMLKeyValue;
  /** The path of the header or inline table that it is written in. */
  base: KeyPath;
  path: KeyPath;
}

interface Outline {
  program: AST.TOMLProgram;
  headers: { node: AST.TOMLTable; path: KeyPath }[];
  pairs: Pair[];
}

const startsWith = (path: KeyPath, prefix: KeyPath): boolean => prefix.every((key, index) => path[index] === key);
const isSame = (one: KeyPath, other: KeyPath): boolean => one.length === other.length && startsWith(one, other);

function pairsOf(node: AST.TOMLKeyValue, base: KeyPath): Pair[] {
  const path = [...base, ...getStaticTOMLValue(node.key)];
  const inner = node.value.type === 'TOMLInlineTable' ? node.value.body.flatMap((pair) => pairsOf(pair, path)) : [];
  return [{ node, base, path }, ...inner];
}

/** A line that ends too soon is noticed only at the next token, which may be lines further down. */
function offsetOf({ message, index }: ParseError, text: string): number {
  const read = text.slice(0, index);
  const content = read.trimEnd();
  const lacksValue = content.endsWith('=') && read.includes('\n', content.length);
  return lacksValue || /same line/.test(message) ? content.length : read.length;
}

function parseProgram(text: string): AST.TOMLProgram {
  try {
    // The parser gives a 0 at the very end of its input an empty range.
    return parseTOML(`${text}\n`, { tomlVersion: '1.1' });
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    const hint = /escape|code point/i.test(error.message) ? '; write each \\ of a path as \\\\' : '';
    throw new SyntaxProblem(error.message.toLowerCase() + hint, text, offsetOf(error, text));
  }
}

function outline(text: string): Outline {
  const program = parseProgram(text);
  const [{ body }] = program.body;
  const headers = body.flatMap((node) =>
    node.type === 'TOMLTable' ? { node, path: node.resolvedKey.map(String) } : [],
  );
  const pairs = [
    ...body.flatMap((node) => (node.type === 'TOMLKeyValue' ? pairsOf(node, []) : [])),
    ...headers.flatMap(({ node, path }) => node.body.flatMap((pair) => pairsOf(pair, path))),
  ];
  return { program, headers, pairs };
}

/** JSON's escapes are all TOML's too, and TOML also forbids a bare DEL. */
const renderString = (text: string): string => JSON.stringify(text).replaceAll('\x7f', '\\u007f');
const renderKey = (path: KeyPath): string =>
  path.map((key) => (/^[\w-]+$/.test(key) ? key : renderString(key))).join('.');
const renderPair = (path: KeyPath, value: unknown): string => `${renderKey(path)} = ${render(value)}`;
const renderPairs = (table: object): string[] => Object.entries(table).map(([key, item]) => renderPair([key], item));

function render(value: unknown): string {
  if (typeof value === 'string') return renderString(value);
  if (Array.isArray(value)) return `[${value.map(render).join(', ')}]`;
  return isTable(value) ? `{ ${renderPairs(value).join(', ')} }` : String(value);
}

function addLineAfter(text: string, { range: [start, end] }: AST.TOMLNode, line: string): string {
  const at = lineEnd(text, end);
  return splice(text, at, at, lineBreakOf(text) + indentAt(text, start) + line);
}

function addHeader(text: string, path: KeyPath, table: object): string {
  const lineBreak = lineBreakOf(text);
  const before = text.trim() === '' ? '' : text + lineBreak.repeat(text.endsWith('\n') ? 1 : 2);
  return before + [`[${renderKey(path)}]`, ...renderPairs(table), ''].join(lineBreak);
}

function set(text: string, path: KeyPath, value: unknown): string {
  const { headers, pairs } = outline(text);
  const parent = path.slice(0, -1);
  const holder = pairs.findLast((pair) => startsWith(path, pair.path));
  if (holder && isSame(holder.path, path)) return splice(text, ...holder.node.value.range, render(value));
  if (holder?.node.value.type === 'TOMLInlineTable') {
    const { body, range } = holder.node.value;
    const pair = renderPair(path.slice(holder.path.length), value);
    const end = body.at(-1)?.range[1];
    return end === undefined
      ? splice(text, range[0] + 1, range[0] + 1, ` ${pair} `)
      : splice(text, end, end, `, ${pair}`);
  }
  const dotted = pairs.findLast((pair) => pair.base.length < parent.length && startsWith(pair.path, parent));
  if (dotted) return addLineAfter(text, dotted.node, renderPair(path.slice(dotted.base.length), value));
  const header = headers.find((table) => isSame(table.path, parent))?.node;
  if (header) return addLineAfter(text, header.body.at(-1) ?? header, renderPair(path.slice(-1), value));
  return isTable(value) ? addHeader(text, path, value) : addHeader(text, parent, { [path.at(-1) ?? '']: value });
}

function removeInlinePair(text: string, { tokens }: AST.TOMLProgram, { range: [start, end] }: AST.TOMLNode): string {
  const after = tokens.find(({ range }) => range[0] >= end);
  const before = tokens.findLast(({ range }) => range[1] <= start);
  if (before?.value === ',' && text.slice(before.range[1], start).trim() === '')
    return splice(text, before.range[0], end);
  if (after?.value === ',') return cut(splice(text, ...after.range), start, end);
  return before?.value === ',' ? splice(cut(text, start, end), ...before.range) : cut(text, start, end);
}

/** Takes the blank line above with it, which would otherwise pile up. */
function removeHeader(text: string, header: AST.TOMLTable): string {
  const [from, end] = [lineStart(text, header.range[0]), (header.body.at(-1) ?? header).range[1]];
  const blankLine = /\n(\r?\n)$/.exec(text.slice(0, from))?.[1] ?? '';
  return cut(text, from - blankLine.length, lineEnd(text, end));
}

function remove(text: string, path: KeyPath): string {
  const { program, headers, pairs } = outline(text);
  const header = headers.find((table) => startsWith(table.path, path));
  if (header) return remove(removeHeader(text, header.node), path);
  const node = pairs.find((pair) => startsWith(pair.path, path))?.node;
  if (!node) return text;
  if (node.parent.type === 'TOMLInlineTable') return remove(removeInlinePair(text, program, node), path);
  return remove(cut(text, ...node.range), path);
}

export const TOML: Syntax = { language: 'toml', parse: (text) => getStaticTOMLValue(parseProgram(text)), set, remove };
