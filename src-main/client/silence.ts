// Tells a frozen hub from one that is only slow to give a result.
import { setImmediate } from 'node:timers/promises';
import { realClock, within } from '#main/platform/clock';

/** With the start of a command's process, its answer then comes within 2 s. */
const SILENCE_MS = 1100;
const PING_MS = 100;

export interface Contact {
  readonly isOpen: boolean;
  readonly heardAt: number;
  ping?(): void;
}

/** False as soon as `answer` settles. The time in which there is no hub, as while one starts, does not count. */
export async function fallsSilent(
  answer: Promise<unknown>,
  currentContact: () => Contact | undefined,
): Promise<boolean> {
  const settled = Promise.allSettled([answer]);
  /** The first ping that is still unanswered. */
  let asked: { contact: Contact; at: number } | undefined;
  while (!(await within(realClock, PING_MS, settled))) {
    // If this process was the one held up, what the hub has said meanwhile is read first.
    await setImmediate();
    const contact = currentContact();
    if (!contact?.isOpen) continue;
    if (asked?.contact !== contact || contact.heardAt > asked.at) asked = { contact, at: performance.now() };
    if (performance.now() - asked.at > SILENCE_MS) return true;
    contact.ping?.();
  }
  return false;
}
