import { nxError } from '#shared/devices/siemens-nx/errors';
import { messageOf, RobotError } from '#shared/errors';
import type { Clock } from '#main/platform/clock';
import { Thread } from '#main/platform/thread';
import type { KernelReply, KernelRequest, Tasks } from '../kernel/protocol';

const TASK_TIMEOUT_MS = 120_000;
/** The kernel holds some 150 MB. */
const IDLE_MS = 300_000;

export type AskKernel = <Task extends keyof Tasks>(
  task: Task,
  ...args: Parameters<Tasks[Task]>
) => Promise<Awaited<ReturnType<Tasks[Task]>>>;

/** OpenCascade's thread, started by the first task. It takes one at a time. */
export class Kernel {
  #thread: Thread<KernelRequest, KernelReply> | undefined;
  #stopTimer = (): void => {};

  constructor(private readonly clock: Clock) {}

  asker(signal: AbortSignal): AskKernel {
    return (task, ...args) => this.#ask({ task, args }, signal) as never;
  }

  end(): void {
    this.#stopTimer();
    this.#thread?.end();
  }

  async #ask(request: KernelRequest, signal: AbortSignal): Promise<unknown> {
    signal.throwIfAborted();
    if (!this.#thread?.isAlive) this.#thread = new Thread('nx-kernel.cjs');
    const end = (): void => this.end();
    this.#endAfter(TASK_TIMEOUT_MS);
    signal.addEventListener('abort', end);
    try {
      const reply = await this.#thread.ask(request);
      if ('result' in reply) return reply.result;
      if (reply.isFatal) this.end();
      throw nxError(reply.failure.code, reply.failure.message, reply.failure.suggestion);
    } catch (error) {
      signal.throwIfAborted();
      if (error instanceof RobotError) throw error;
      const advice = `Nothing changed. A step may take ${TASK_TIMEOUT_MS / 1000} s at most, so try a simpler one.`;
      throw nxError('NX_OPERATION_FAILED', `The modeller stopped: ${messageOf(error)}.`, advice);
    } finally {
      signal.removeEventListener('abort', end);
      if (!signal.aborted) this.#endAfter(IDLE_MS);
    }
  }

  #endAfter(ms: number): void {
    this.#stopTimer();
    this.#stopTimer = this.clock.after(ms, () => this.end());
  }
}
