// What stops an NXT's motors when the computer no longer can.
import * as z from 'zod';

export const UNGUARDED_REASONS = [
  'turned_off',
  'flash_full',
  'old_firmware',
  'did_not_start',
  'already_moving',
] as const;
export type UnguardedReason = (typeof UNGUARDED_REASONS)[number];

export const TRIP_CAUSES = ['silence', 'button'] as const;
export type TripCause = (typeof TRIP_CAUSES)[number];

export const protection = z.object({
  /** `none` is for a program of the user's, which drives the motors by itself. */
  kind: z.enum(['guard', 'travel_limit', 'none']),
  reason: z.enum([...UNGUARDED_REASONS, 'program_running']).optional(),
  note: z.string(),
  /** The guard starts before a motion, and leaves an idle brick. */
  guard_running: z.boolean(),
  /** The silence after which the guard brakes. It follows the link. */
  brakes_after_ms: z.number().optional(),
  last_trip: z.object({ cause: z.enum(TRIP_CAUSES), note: z.string(), seconds_ago: z.number() }).optional(),
});
export type Protection = z.output<typeof protection>;

const TRAVEL_LIMIT = 'If the computer dies, the brick cuts the power within a turn or two, but does not brake.';

/** For a person and a model alike. */
export const PROTECTION_NOTES: Record<NonNullable<Protection['reason']> | 'guard', string> = {
  guard: 'The brick brakes by itself if the computer falls silent, and its orange button is STOP while it drives.',
  turned_off: `The guard is turned off in the settings. ${TRAVEL_LIMIT}`,
  flash_full: `The brick has no room for the guard, which needs 3 KB. Delete a file from it. ${TRAVEL_LIMIT}`,
  old_firmware: `The guard needs LEGO's firmware 1.28 or later. ${TRAVEL_LIMIT}`,
  did_not_start: `The guard did not start. Go back to the brick's main menu, or switch it off and on. ${TRAVEL_LIMIT}`,
  already_moving: `The guard starts once all motors have stopped. ${TRAVEL_LIMIT}`,
  program_running: 'A program on the brick has the motors, and outlives the computer. The dark grey button ends it.',
};

export const TRIP_NOTES: Record<TripCause, string> = {
  silence:
    'The guard braked the motors, because the brick heard nothing from the computer. Nothing restarts by itself.',
  button: 'The person pressed a button on the brick, which is STOP.',
};
