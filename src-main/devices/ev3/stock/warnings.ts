// While the brick shows a warning, it hides its buttons from us, so that none is STOP. It does not tell when it does.
// It tells when a cause arises, and a button that we can read proves that the message has been closed.
import { RobotError } from '#shared/errors';

/** By their bits, from the lowest. */
const CAUSES = ['heat', 'too much current', 'an empty battery', 'a full memory', 'a program that failed', 'its memory'];
/** The brick clears this one when its message is closed. */
const FAILED_PROGRAM = 0x10;

export class Warnings {
  #present = 0;
  #shown = 0;

  get problem(): RobotError | undefined {
    const causes = CAUSES.filter((_, bit) => this.#shown & (1 << bit));
    if (causes.length === 0) return undefined;
    return new RobotError(
      'WARNING_SHOWN',
      `The EV3 warns of ${causes.join(' and ')}, and its buttons cannot stop a move while it shows that. Press its centre button to close the warning, or its down button if that is closed already.`,
    );
  }

  note(bits: number, wasButtonRead: boolean): void {
    const risen = bits & ~this.#present;
    this.#shown = wasButtonRead ? 0 : (this.#shown | risen) & (bits | ~FAILED_PROGRAM);
    this.#present = bits;
  }
}
