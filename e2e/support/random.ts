export interface Random {
  /** From `least` up to `most`. */
  between(least: number, most: number): number;
  int(least: number, most: number): number;
  pick<T>(choices: readonly T[]): T;
  chance(probability: number): boolean;
}

/** A seeded generator (a counter through a 32-bit hash), so that a failing run can be repeated. */
export function createRandom(seed: number): Random {
  let counter = Math.imul(seed, 0x632be5ab);
  const next = (): number => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
  const int = (least: number, most: number): number => least + Math.floor(next() * (most - least + 1));
  return {
    between: (least, most) => least + next() * (most - least),
    int,
    pick: <T>(choices: readonly T[]) => choices[int(0, choices.length - 1)] as T,
    chance: (probability) => next() < probability,
  };
}
