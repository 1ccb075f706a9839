import { MessageChannel } from 'node:worker_threads';
import { Mutex } from '#main/platform/mutex';
import type { Interpreters } from '../interpreters';
import { Thread } from '#main/platform/thread';
import type { RehearsalRequest, RehearsalResult } from './stage';

/** Rehearsals take turns on one warm thread, and the script talks to that thread directly. */
export class Rehearsals {
  readonly #turns = new Mutex();
  #stage: Thread<RehearsalRequest, RehearsalResult> | undefined;

  constructor(private readonly interpreters: Interpreters) {}

  run(
    source: string,
    setting: Omit<RehearsalRequest, 'port' | 'signals'>,
    signal: AbortSignal,
  ): Promise<RehearsalResult> {
    return this.#turns.run(() =>
      this.interpreters.withChecked(source, async (interpreter) => {
        signal.throwIfAborted();
        const stage = (this.#stage = this.#stage?.isAlive ? this.#stage : new Thread('rehearsal.cjs'));
        const { port1, port2 } = new MessageChannel();
        const cancel = (): void => stage.end();
        signal.addEventListener('abort', cancel);
        interpreter.run(source, port2).catch(() => {});
        try {
          return await stage.ask({ ...setting, port: port1, signals: interpreter.signals }, [port1]);
        } catch (error) {
          throw signal.aborted ? signal.reason : error;
        } finally {
          signal.removeEventListener('abort', cancel);
        }
      }),
    );
  }

  close(): void {
    this.#stage?.end();
  }
}
