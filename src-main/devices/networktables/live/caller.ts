import { NT_LIMITS } from '#shared/devices/networktables/limits';
import { RobotError } from '#shared/errors';
import { Mutex } from '#main/platform/mutex';
import type { Target } from '../client/target';
import type { Recording } from './recording';
import { NtSession } from './session';
import type { Subscription } from './subscription';

export const NO_LINK = 'NT server disconnected';

/** What one client of the hub has open. */
export class Caller {
  session: NtSession | undefined;
  readonly subscriptions = new Map<string, Subscription>();
  /** One that has ended by itself stays until its receipt is fetched. */
  readonly recordings = new Map<string, Recording>();
  readonly #turns = new Mutex();
  #calls = 0;

  get isConnected(): boolean {
    return this.session?.client.isConnected ?? false;
  }

  /** The session, if its link is up. */
  get linked(): NtSession {
    if (!this.session?.client.isConnected) throw new RobotError('DISCONNECTED', NO_LINK);
    return this.session;
  }

  /** Whether anything would be lost with this hub. */
  get isBusy(): boolean {
    const isRecording = [...this.recordings.values()].some(({ receipt }) => !receipt);
    return isRecording || this.subscriptions.size > 0 || (this.session?.client.hasPublished ?? false);
  }

  /** Runs what captures, or starts a capture, if there is room for one more. */
  async streaming<Result>(work: (session: NtSession) => Promise<Result>): Promise<Result> {
    const session = this.linked;
    if (this.#calls + this.subscriptions.size + this.recordings.size >= NT_LIMITS.streams)
      throw new RobotError(
        'LIMIT_REACHED',
        `This client has ${NT_LIMITS.streams} subscriptions, recordings and waits. Stop one first.`,
      );
    this.#calls++;
    try {
      return await work(session);
    } finally {
      this.#calls--;
    }
  }

  /** Gives the session that it has already, whatever its target. */
  open(target: Target, identity: string): Promise<NtSession> {
    return this.#turns.run(async () => (this.session ??= await NtSession.open(target, identity)));
  }

  disconnect(): Promise<void> {
    return this.#turns.run(async () => {
      const { session } = this;
      const recordings = [...this.recordings.values()];
      this.session = undefined;
      for (const { capture } of this.subscriptions.values()) capture.stop();
      this.subscriptions.clear();
      this.recordings.clear();
      await Promise.all(recordings.map((recording) => recording.stop()));
      session?.close();
    });
  }
}

export interface LateProblem {
  outcome: 'failed' | 'stopped';
  note?: string;
}

export interface LiveContext {
  caller: Caller;
  signal: AbortSignal;
  /** For the end of a recording that outlives its call. */
  onEnded: (problem?: LateProblem) => void;
}
