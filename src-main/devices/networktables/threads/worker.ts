import { parentPort, workerData, type MessagePort } from 'node:worker_threads';
import { RobotError, toErrorData } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { LiveContext } from '../live/caller';
import type { FromLive, OfflineJob, Reply, ToLive } from './messages';

const CHARTING_MS = 20;
const WATCHING_MS = 200;

const toReply = (work: Promise<ToolResult>): Promise<Reply> =>
  work.then(
    (result) => ({ result }),
    (error: unknown) => ({ error: toErrorData(error) }),
  );

async function serveLive(port: MessagePort): Promise<void> {
  const service = new (await import('../live/service')).LiveService();
  const calls = new Map<number, { controller: AbortController; done: Promise<void> }>();
  const post = (message: FromLive): void => port.postMessage(message);
  let [channels, reported]: [string[], string] = [[], ''];
  const report = (): void => {
    const snapshot = service.snapshot(channels);
    const text = JSON.stringify(snapshot);
    if (text !== reported) post({ type: 'snapshot', snapshot });
    reported = text;
  };
  let timer = setInterval(report, WATCHING_MS);
  port.on('message', (message: ToLive) => {
    if (message.type === 'call') {
      const { id, call } = message;
      const controller = new AbortController();
      const onEnded: LiveContext['onEnded'] = (problem) => post({ type: 'ended', id, problem });
      const done = toReply(service.run(call, { signal: controller.signal, onEnded })).then((reply) => {
        calls.delete(id);
        report();
        post({ type: 'reply', id, reply });
      });
      calls.set(id, { controller, done });
    } else if (message.type === 'abort')
      calls.get(message.id)?.controller.abort(new RobotError(message.reason.code, message.reason.message));
    else if (message.type === 'release') service.release(message.callerId);
    else if (message.type === 'chart') {
      ({ channels } = message);
      clearInterval(timer);
      timer = setInterval(report, channels.length > 0 ? CHARTING_MS : WATCHING_MS);
    } else
      void Promise.all([service.close(), ...[...calls.values()].map(({ done }) => done)]).finally(() => process.exit());
  });
}

export async function serveWorker(): Promise<void> {
  const job: OfflineJob | undefined = workerData;
  if (!parentPort) throw new Error('This file only runs as a thread of the hub');
  if (!job) return serveLive(parentPort);
  const { runOffline } = await import('../recordings/offline-handlers');
  parentPort.postMessage(await toReply(runOffline(job.tool, job.args)));
}
