import type { ActivityEntry } from '#shared/activity';
import { kindOf } from './log';
import { shownEntry } from './shown';

export const KINDS = {
  All: (): boolean => true,
  Problems: ({ outcome }: ActivityEntry): boolean => outcome !== 'ok' && outcome !== 'running',
  Stops: (entry: ActivityEntry): boolean => kindOf(entry) === 'stop' || entry.action.startsWith('stop_'),
};

export interface Filter {
  text: string;
  caller: string | null;
  kind: keyof typeof KINDS;
}

/** A name and its value become one word, so that `port: 1` does not find every port beside some other 1. */
const fold = (text: string): string => text.toLowerCase().replaceAll(/:\s+/g, ':');

/** Every word has to be somewhere in the entry, as it is shown or as it is exported, in any letter case. */
export function matcher({ text, caller, kind }: Filter): (entry: ActivityEntry) => boolean {
  const words = fold(text).split(/\s+/).filter(Boolean);
  return (entry) => {
    if (!KINDS[kind](entry) || (caller !== null && entry.caller !== caller)) return false;
    if (words.length === 0) return true;
    const whole = fold([...Object.values(shownEntry(entry)), entry.detail, entry.outcome, entry.note].join(' '));
    return words.every((word) => whole.includes(word));
  };
}
