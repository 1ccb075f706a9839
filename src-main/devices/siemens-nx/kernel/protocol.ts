import type { NxFailure } from '#shared/devices/siemens-nx/errors';
import type { TASKS } from './tasks';

export type Tasks = typeof TASKS;
export type KernelRequest = { task: keyof Tasks; args: unknown[] };
/** After a failure that `isFatal`, the kernel's memory cannot be trusted. */
export type KernelReply = { result: unknown } | { failure: NxFailure; isFatal: boolean };
