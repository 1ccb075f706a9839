import type { ActivityEntry } from '#shared/activity';
import { kindOf } from './log';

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

/** Every word has to be somewhere in the entry, in any letter case. */
export function matcher({ text, caller, kind }: Filter): (entry: ActivityEntry) => boolean {
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  return (entry) => {
    if (!KINDS[kind](entry) || (caller !== null && entry.caller !== caller)) return false;
    if (words.length === 0) return true;
    const whole = [entry.caller, entry.action, entry.detail, entry.outcome, entry.note].join(' ').toLowerCase();
    return words.every((word) => whole.includes(word));
  };
}
