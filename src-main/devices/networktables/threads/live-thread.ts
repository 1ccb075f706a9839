import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { messageOf, RobotError, toErrorData } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { Call } from '#main/hub/device';
import { realClock, within } from '#main/platform/clock';
import { defer, type Deferred } from '#main/platform/deferred';
import type { LiveCall, Snapshot } from '../live/service';
import { WORKER_BUNDLE, type FromLive, type ToLive } from './messages';

const CLOSING_MS = 5000;
/** Past this the thread ends, and the hub lives on. */
const HEAP = { maxOldGenerationSizeMb: 1024 };

/** The hub's end of the thread that has all the links, so that no robot's traffic can delay a motor. */
export class LiveThread {
  isAlive = true;
  snapshot: Snapshot | undefined;
  readonly #worker = new Worker(join(__dirname, WORKER_BUNDLE), { execArgv: [], resourceLimits: HEAP });
  readonly #pending = new Map<number, Deferred<ToolResult>>();
  /** By id, the calls whose recordings go on. */
  readonly #recording = new Map<number, Call['reportLater']>();
  readonly #ended = defer();
  #lastId = 0;

  constructor() {
    const die = (cause: unknown): void => {
      [this.isAlive, this.snapshot] = [false, undefined];
      const error = new RobotError(
        'DISCONNECTED',
        `The NetworkTables thread ended (${messageOf(cause)}), with its subscriptions and recordings. Try again.`,
      );
      for (const call of this.#pending.values()) call.reject(error);
      for (const reportLater of this.#recording.values()) reportLater(error.code, error.message);
      this.#ended.resolve();
    };
    this.#worker.on('error', die).on('exit', () => die('it was closed'));
    this.#worker.on('message', (message: FromLive) => {
      if (message.type === 'snapshot') return void (this.snapshot = message.snapshot);
      if (message.type === 'ended') {
        if (message.problem) this.#recording.get(message.id)?.(message.problem.outcome, message.problem.note);
        return void this.#recording.delete(message.id);
      }
      const [{ reply }, call] = [message, this.#pending.get(message.id)];
      if ('result' in reply) call?.resolve(reply.result);
      else call?.reject(new RobotError(reply.error.code, reply.error.message));
    });
  }

  post(message: ToLive): void {
    this.#worker.postMessage(message);
  }

  async call(call: LiveCall, { signal, reportLater }: Call): Promise<ToolResult> {
    signal.throwIfAborted();
    const [id, reply] = [++this.#lastId, defer<ToolResult>()];
    const abort = (): void => this.post({ type: 'abort', id, reason: toErrorData(signal.reason) });
    this.post({ type: 'call', id, call });
    this.#pending.set(id, reply);
    signal.addEventListener('abort', abort);
    this.#recording.set(id, reportLater);
    let result: ToolResult | undefined;
    try {
      return (result = await reply.promise);
    } finally {
      if (!(result?.started && result.recording_id)) this.#recording.delete(id);
      this.#pending.delete(id);
      signal.removeEventListener('abort', abort);
    }
  }

  /** Recordings get time to reach the disk. */
  async close(): Promise<void> {
    this.post({ type: 'close' });
    await within(realClock, CLOSING_MS, this.#ended.promise);
    await this.#worker.terminate();
  }
}
