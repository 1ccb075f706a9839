import { NT_LIMITS } from '#shared/devices/networktables/limits';

/** For what surrounds the rows: counts, flags, and the names of a topic and a file. */
const ENVELOPE_CHARACTERS = 2500;

/** The characters that a result has left. */
export class Budget {
  #left: number;

  constructor(characters: number = NT_LIMITS.resultCharacters) {
    this.#left = characters - ENVELOPE_CHARACTERS;
  }

  /** False, and nothing is spent, if it does not fit. */
  take(item: unknown): boolean {
    const length = JSON.stringify(item).length + 1;
    if (length > this.#left) return false;
    this.#left -= length;
    return true;
  }
}

/** As many of the first items as fit in a result. */
export function fitting<Item>(items: readonly Item[], characters?: number): Item[] {
  const budget = new Budget(characters);
  const end = items.findIndex((item) => !budget.take(item));
  return items.slice(0, end < 0 ? undefined : end);
}
