import { isDeepStrictEqual } from 'node:util';
import { isTable, valueAt, type KeyPath, type Syntax } from './syntax';

function applyDifferences(syntax: Syntax, text: string, path: KeyPath, old: unknown, wanted: unknown): string {
  if (isDeepStrictEqual(old, wanted)) return text;
  if (wanted === undefined) return syntax.remove(text, path);
  if (!isTable(old) || !isTable(wanted))
    return syntax.set(isTable(old) ? syntax.remove(text, path) : text, path, wanted);
  // New keys go in first, so that a table is never empty on the way.
  return [...new Set([...Object.keys(wanted), ...Object.keys(old)])].reduce(
    (edited, key) => applyDifferences(syntax, edited, [...path, key], old[key], wanted[key]),
    text,
  );
}

/** All but what is at `path`. A table on the way that holds nothing else counts as absent. */
function without(value: unknown, [key, ...rest]: KeyPath): unknown {
  if (key === undefined) return undefined;
  if (!isTable(value)) return value;
  const { [key]: inner, ...others } = value;
  const left = without(inner, rest);
  if (left !== undefined) return { ...others, [key]: left };
  return Object.keys(others).length > 0 ? others : undefined;
}

/**
 * Makes the value at `path` what is wanted, or removes it for undefined, by changing only the keys that differ.
 * The result is read back, and is undefined unless that gives the wanted value and all else as it was.
 */
export function editText(syntax: Syntax, text: string, path: KeyPath, wanted: unknown): string | undefined {
  const before = syntax.parse(text);
  const edited = applyDifferences(syntax, text, path, valueAt(before, path), wanted);
  if (edited === text) return isDeepStrictEqual(valueAt(before, path), wanted) ? text : undefined;
  const after = syntax.parse(edited);
  const isFaithful =
    isDeepStrictEqual(valueAt(after, path), wanted) && isDeepStrictEqual(without(after, path), without(before, path));
  return isFaithful ? edited : undefined;
}
