// The NX tools' own error shape, which hosts get as JSON text.
import { RobotError, toErrorData, type ErrorCode, type NxErrorCode } from '../../errors';

export type NxFailure = {
  status: 'error';
  code: NxErrorCode;
  message: string;
  retryable: boolean;
  suggestion?: string;
  /** NX's own number for the error. */
  nx_code?: number | string;
  details?: Record<string, unknown>;
};

export const NOT_STARTED = { retryable: true, details: { execution_state: 'not_started' } };
export const OUTCOME_UNKNOWN = { retryable: false, details: { execution_state: 'unknown' } };

export function nxError(
  code: NxErrorCode,
  message: string,
  suggestion?: string,
  more: Partial<Pick<NxFailure, 'retryable' | 'nx_code' | 'details'>> = {},
): RobotError {
  const failure: NxFailure = { status: 'error', code, message, retryable: false, suggestion, ...more };
  return new RobotError(code, suggestion ? `${message} ${suggestion}` : message, undefined, failure);
}

const HUB_FAILURES: Partial<Record<ErrorCode, Partial<NxFailure>>> = {
  UNKNOWN_TOOL: { code: 'NX_TOOL_NOT_FOUND' },
  HUB_UNAVAILABLE: { code: 'NX_BRIDGE_UNAVAILABLE', ...NOT_STARTED },
  DISCONNECTED: { code: 'NX_BRIDGE_UNAVAILABLE', ...OUTCOME_UNKNOWN },
  INTERNAL_ERROR: { code: 'NX_OPERATION_FAILED' },
};

/** Also for what fails before the device is reached, such as a wrong argument. */
export function toNxFailure(error: unknown): NxFailure {
  const { code, message, ownShape } = toErrorData(error);
  if (ownShape) return ownShape as NxFailure;
  return { status: 'error', code: `NX_${code}`, message, retryable: false, ...HUB_FAILURES[code] };
}
