/** The text of a field of JSON that no longer parses, if that field is still whole. */
export function salvageField(json: string, key: string): string | undefined {
  const literal = new RegExp(`"${key}"\\s*:\\s*("(?:[^"\\\\]|\\\\.){0,1000}")`).exec(json)?.[1];
  try {
    return literal === undefined ? undefined : String(JSON.parse(literal));
  } catch {
    return undefined;
  }
}
