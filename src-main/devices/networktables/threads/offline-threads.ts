import { once } from 'node:events';
import { join } from 'node:path';
import { Worker } from 'node:worker_threads';
import { NT_LIMITS } from '#shared/devices/networktables/limits';
import { RobotError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import { Mutex } from '#main/platform/mutex';
import { WORKER_BUNDLE, type OfflineJob, type Reply } from './messages';

/** Reading makes only short-lived garbage, so a small heap is no slower. */
const HEAP = { maxYoungGenerationSizeMb: 8, maxOldGenerationSizeMb: 512 };

async function runAlone(job: OfflineJob, signal: AbortSignal): Promise<ToolResult> {
  signal.throwIfAborted();
  const worker = new Worker(join(__dirname, WORKER_BUNDLE), { workerData: job, execArgv: [], resourceLimits: HEAP });
  try {
    const [reply] = (await once(worker, 'message', { signal })) as [Reply];
    if ('error' in reply) throw new RobotError(reply.error.code, reply.error.message);
    return reply.result;
  } catch (error) {
    throw signal.aborted ? signal.reason : error;
  } finally {
    void worker.on('error', () => {}).terminate();
  }
}

/** Each read of a recording gets a thread, which a cancellation simply ends. Those past the limit wait their turn. */
export class OfflineThreads {
  readonly #lanes = Array.from({ length: NT_LIMITS.offlineCalls }, () => ({ turn: new Mutex(), jobs: 0 }));

  async run(job: OfflineJob, signal: AbortSignal): Promise<ToolResult> {
    const lane = this.#lanes.reduce((best, next) => (next.jobs < best.jobs ? next : best));
    lane.jobs++;
    try {
      return await lane.turn.run(() => runAlone(job, signal));
    } finally {
      lane.jobs--;
    }
  }
}
