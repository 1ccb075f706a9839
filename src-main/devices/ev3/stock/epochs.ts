import { randomInt } from 'node:crypto';

/** Epochs begin in this range, which tells them from what other programs leave behind. */
const RANGE = { least: 0x5a00_0000, most: 0x5aff_0000 };
/** A motor at rest can settle by this much. */
const UNMOVED_DEGREES = 3;

/**
 * A restart, a replug and most programs clear a motor's count, and the firmware does not tell. So each count has an
 * epoch, which is left on the brick with it. The next connection takes it over only if it finds both as they were.
 */
export class Epochs {
  /** By port. */
  values: number[];
  #last: { types: number[]; isProgramRunning: boolean } | undefined;

  constructor([epochs, lastCounts]: readonly [number[], number[]], counts: number[]) {
    this.values = epochs.map((epoch, index) => {
      const isUnmoved = Math.abs((counts[index] ?? NaN) - (lastCounts[index] ?? NaN)) <= UNMOVED_DEGREES;
      const isOurs = epoch >= RANGE.least && epoch < RANGE.most;
      return isUnmoved && isOurs ? epoch : randomInt(RANGE.least, RANGE.most);
    });
  }

  note(types: number[], isProgramRunning: boolean): void {
    const last = this.#last ?? { types, isProgramRunning: false };
    this.values = this.values.map((epoch, index) =>
      isProgramRunning !== last.isProgramRunning || types[index] !== last.types[index] ? epoch + 1 : epoch,
    );
    this.#last = { types, isProgramRunning };
  }
}
