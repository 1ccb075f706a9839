import { useEffect } from 'react';
import { check } from '#shared/setup/advice';
import type { Check } from '#shared/setup/doctor';
import { chooseBrick } from '../connection/choose';
import { toFailure } from '../live/failure';
import { useLive } from '../live/store';
import { useAnswer } from './use-answer';

const CHECK_AGAIN_MS = 1500;

/** One that is absent is still being made. */
export interface Checks {
  library?: Check<'library'>;
  driver?: Check<'driver'>;
  brick?: Check<'brick'>;
}

/** The checks that `doctor` makes, of the window's brick. A simulator that only stands in passes none of them. */
export function useChecks(): Checks {
  const isStandingIn = useLive(({ state }) => state?.nxt.standingIn ?? false);
  const isOnUsb = useLive(({ state }) => state?.nxt.connection.startsWith('usb')) || isStandingIn;
  const status = useLive(({ state }) => state?.nxt.status.kind);
  const problem = useLive(({ state }) => (state?.nxt.status.kind === 'failed' ? state.nxt.status.error : undefined));
  const { result: usb, error } = useAnswer('checkUsb', isOnUsb ? {} : undefined, CHECK_AGAIN_MS);

  const isFound = usb?.driver.state === 'ready';
  useEffect(() => {
    if (isFound && isStandingIn) void chooseBrick('usb');
  }, [isFound, isStandingIn]);

  const askBrick = (): Check<'brick'> | undefined => {
    if (isStandingIn || status === 'disconnected' || (usb && !usb.reachable)) return check('brick', 'not-checked');
    if (status === 'live') return check('brick', 'answers');
    return problem === undefined ? undefined : check('brick', 'silent', toFailure(problem, { device: 'nxt' }).text);
  };
  if (!isOnUsb)
    return { library: check('library', 'not-needed'), driver: check('driver', 'not-needed'), brick: askBrick() };
  if (error)
    return {
      library: check('library', 'not-checked', error.text),
      driver: check('driver', 'not-checked', error.text),
      brick: askBrick(),
    };
  return { library: usb?.library, driver: usb?.driver, brick: askBrick() };
}
