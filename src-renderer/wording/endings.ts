/** By a motion's `reason`. Its own note may go on to name arguments and variables. */
const WORDING: Partial<Record<string, string>> = {
  stalled: 'A motor did not turn, so its power was cut. Free it, check its cable, or raise Speed.',
  timeout: 'It ended at its time limit. Press it again to go on.',
};

export function explainReason(reason: string | undefined): string | undefined {
  return reason !== undefined && Object.hasOwn(WORDING, reason) ? WORDING[reason] : undefined;
}
