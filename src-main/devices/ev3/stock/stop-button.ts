// Tells a press that means STOP from one that is meant for the menu or for a script.

/** One that was down before the robot moved may be what started it, and counts only after this long. */
const HELD_MS = 400;

export interface Buttons {
  isPressed: boolean;
  /** Since the last reading. It tells of a press that fell between two. */
  wasReleased: boolean;
}

/** One for a brick, since a tap is told to whichever link asks first. */
export class StopButton {
  /** Until then, the robot counts as under way. */
  underWayUntil = 0;
  #wasPressed = false;
  /** When the present press is STOP. Infinity once it has been. */
  #countsAt: number | undefined;

  /** Gives true once for each such press. */
  note({ isPressed, wasReleased }: Buttons, at: number): boolean {
    const isUnderWay = at < this.underWayUntil;
    const graceMs = this.#wasPressed ? HELD_MS : 0;
    const wasTapped = wasReleased && !this.#wasPressed;
    this.#wasPressed = isPressed;
    this.#countsAt = (isPressed || wasTapped) && isUnderWay ? (this.#countsAt ?? at + graceMs) : undefined;
    if (this.#countsAt === undefined || at < this.#countsAt) return false;
    this.#countsAt = Infinity;
    return true;
  }
}
