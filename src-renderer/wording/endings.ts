/** By a motion's `reason`. Its own note may go on to name arguments and variables. */
const WORDING: Partial<Record<string, string>> = {
  stalled: 'A motor did not turn, so its power was cut. Free it, check its cable, or raise Speed.',
  soft_limit: 'The joint is at its limit. Its limits are in the robot profile.',
  max_ticks_reached: 'The joint did not find its home. Check at which end its home is, in the robot profile.',
  timeout: 'It ended at its time limit. Press it again to go on.',
};

export function explainReason(reason: string | undefined): string | undefined {
  return reason !== undefined && Object.hasOwn(WORDING, reason) ? WORDING[reason] : undefined;
}
