import * as z from 'zod';

export const activityEntry = z.object({
  /** The hub's id, a dash, and a count. */
  id: z.string(),
  startedAt: z.number(),
  caller: z.string(),
  action: z.string(),
  /** The arguments as JSON, cut short. */
  detail: z.string(),
  /** `running`, `ok`, the reason of a motion that ended early, or an error code. */
  outcome: z.string(),
  /** The error's message, or the result's note. */
  note: z.string().optional(),
  durationMs: z.number().optional(),
});
export type ActivityEntry = z.output<typeof activityEntry>;

/** The action of an entry that lasts as long as a script runs. */
export const BEHAVIOR_RUN = 'Behavior run';

export const ACTIVITY_VERSION = 1;
const storedEntry = z
  .looseObject({ version: z.literal(ACTIVITY_VERSION) })
  .transform((line) => activityEntry.parse(line));

/** One JSON object per line, where a later line replaces one with the same id. A line that a crash cut is left out. */
export function parseActivity(text: string): ActivityEntry[] {
  return text.split('\n').flatMap((line) => {
    try {
      return line.trim() === '' ? [] : storedEntry.parse(JSON.parse(line));
    } catch {
      return [];
    }
  });
}
