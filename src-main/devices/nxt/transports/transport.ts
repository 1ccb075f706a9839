import { RobotError } from '#shared/errors';

/** Carries whole telegrams. A broken transport rejects with DISCONNECTED and stays broken. */
export interface Transport {
  /** Telegrams leave in the order of the calls, also while a `read` is waiting. */
  write(telegram: Buffer): Promise<void>;
  /** The next reply, or undefined after `timeoutMs`. One read at a time. */
  read(timeoutMs: number): Promise<Buffer | undefined>;
  /** Settles when the brick goes away. USB has none, because it shows that only in a transfer. */
  readonly broken?: Promise<RobotError>;
  close(): Promise<void>;
}

export function disconnected(cause: string): RobotError {
  return new RobotError(
    'DISCONNECTED',
    `The link to the brick broke (${cause}), so the last command may or may not have run. Check the cable and that the brick is on; the next call reconnects.`,
  );
}
