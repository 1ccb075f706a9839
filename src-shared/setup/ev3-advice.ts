// Why an EV3 with LEGO's firmware cannot be used, for the wizard and for `doctor`.
import type { ErrorCode } from '../errors';
import type { Advice } from './doctor';

const TITLES: Partial<Record<ErrorCode, string>> = {
  BRICK_NOT_FOUND: 'No EV3 was found',
  ACCESS_DENIED: 'This user may not open the EV3',
  BRICK_IN_USE: 'Another program has the EV3',
  FIRMWARE_UPDATE_MODE: 'The EV3 is in firmware-update mode',
  OTHER_FIRMWARE: "The EV3 does not run LEGO's firmware",
  SEVERAL_BRICKS: 'Several EV3s are on USB',
  LINK_TOO_SLOW: 'The link to the EV3 is too slow to drive it',
  WARNING_SHOWN: 'The EV3 shows a warning',
  LIBRARY_UNAVAILABLE: 'The library for the EV3 did not load',
};

export function adviceOnEv3({ code, message }: { code: string; message: string }): Advice {
  return { status: 'failed', title: TITLES[code as ErrorCode] ?? 'The EV3 cannot be used', next: message };
}
