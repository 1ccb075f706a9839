// Tells a press that means STOP from one that is meant for the menu or for a script.

/** One that was down before the robot moved may be what started it, and counts only after this long. */
const HELD_MS = 400;

export class StopButton {
  #isPressed = false;
  #heldSince: number | undefined;
  #hasCounted = false;

  /** Gives true once for each such press. */
  note(isPressed: boolean, isUnderWay: boolean, at: number): boolean {
    const isNew = isPressed && !this.#isPressed;
    this.#isPressed = isPressed;
    this.#heldSince = isPressed && isUnderWay ? (this.#heldSince ?? at) : undefined;
    if (this.#heldSince === undefined) this.#hasCounted = false;
    if (this.#heldSince === undefined || this.#hasCounted) return false;
    return (this.#hasCounted = isNew || at - this.#heldSince >= HELD_MS);
  }
}
