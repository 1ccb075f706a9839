import type { ErrorData } from '#shared/errors';
import { explainError, type About } from '../wording/errors';
import { useLive } from './store';

/** An error without its message, so that only the words for the person can be shown. */
export interface Failure extends Pick<ErrorData, 'code' | 'problems'> {
  text: string;
}

export function toFailure(error: ErrorData, about: About = {}): Failure {
  const text = explainError(error, { ...about, state: useLive.getState().state });
  return { code: error.code, problems: error.problems, text };
}
