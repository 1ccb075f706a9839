// What the person typed, for the arrow keys of the next chat.
import * as z from 'zod';
import { messageOf } from '#shared/errors';
import { Document } from '#main/platform/document';
import type { Store } from '#main/platform/store';

export const HISTORY_SIZE = 500;
const FORMAT = { version: 1, schema: z.object({ lines: z.array(z.string()).default([]) }), mayBeBlank: true };

export interface History {
  /** The newest comes first. */
  lines: string[];
  save(lines: string[]): Promise<void>;
}

/** A file that cannot be read or written is reported once, and then left alone. */
export async function openHistory(store: Store, warn: (text: string) => void): Promise<History> {
  const document = new Document(store, 'chat-history.json', FORMAT);
  let isUsable = true;
  const giveUp = (error: unknown): void => {
    if (isUsable) warn(`What you type will not be remembered. ${messageOf(error)}`);
    isUsable = false;
  };
  const lines = await document
    .load()
    .then(() => document.value.lines.slice(0, HISTORY_SIZE))
    .catch(giveUp);
  return {
    lines: lines ?? [],
    save: async (latest) => (isUsable ? document.update({ lines: [...latest] }).catch(giveUp) : undefined),
  };
}
