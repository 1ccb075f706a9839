const isContainer = (value: unknown): value is Record<string, unknown> => typeof value === 'object' && value !== null;

/** Gives `next`, made of the parts of `previous` that are equal, so that React skips whatever shows those. */
export function keepUnchanged<T>(previous: unknown, next: T): T {
  if (!isContainer(previous) || !isContainer(next) || Array.isArray(previous) !== Array.isArray(next)) return next;
  const parts: Record<string, unknown> = next;
  const keys = Object.keys(parts);
  for (const key of keys) parts[key] = keepUnchanged(previous[key], parts[key]);
  const isSame =
    keys.length === Object.keys(previous).length &&
    keys.every((key) => key in previous && parts[key] === previous[key]);
  return isSame ? (previous as T) : next;
}
