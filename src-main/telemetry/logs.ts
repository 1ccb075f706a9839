import { formatError, quote, RobotError } from '#shared/errors';
import type { LogsView } from '#shared/telemetry/manifest';
import { logSummary, LOGS_LISTED, type LogStatus, type LogSummary } from '#shared/telemetry/tools';
import { ticks, type Clock } from '#main/platform/clock';
import { readDocument, writeDocument } from '#main/platform/document';
import { createId, isId } from '#main/platform/ids';
import type { Store } from '#main/platform/store';

const MOST_RUNNING = 8;
const SLOWER_THAN_ASKED = 1.25;
const SUMMARY_FORMAT = { version: 1, schema: logSummary };

export interface LogPlan {
  /** Each begins with a word of ours, so that no spreadsheet takes one for a formula. */
  channels: string[];
  intervalMs: number;
  durationMs: number;
  simulated: boolean;
  /** Whether it is the person's, from the window. */
  isRecording?: boolean;
  /** A value that is not known stays empty. */
  sample(): Promise<(number | undefined)[]>;
  /** Called when the sampling is over. */
  done(): void;
  /** Called if the sampling or the saving fails. */
  failed?(error: string): void;
}

interface Job {
  summary: LogSummary;
  isRecording?: boolean;
  lines: string[];
  stopper: AbortController;
  finished: Promise<void>;
}

export type LogReport = LogStatus & { simulated?: boolean };

const toCell = (text: string): string => (/[",;\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
const toCsv = (lines: string[]): string => `${lines.join('\r\n')}\r\n`;

/** Background recordings. A finished one is `logs/<id>.csv`, with its summary in `logs/<id>.json`. */
export class Logs {
  /** Running jobs, and finished ones that could not be saved. */
  readonly #jobs = new Map<string, Job>();

  constructor(
    private readonly clock: Clock,
    private readonly store: Store,
  ) {}

  get runningCount(): number {
    return [...this.#jobs.values()].filter(({ summary }) => summary.state === 'running').length;
  }

  get recording(): LogsView['recording'] {
    const job = [...this.#jobs.values()].find(({ isRecording, summary }) => isRecording && summary.state === 'running');
    return job && { id: job.summary.job_id, startedAt: Date.parse(job.summary.startedAt) };
  }

  /** Newest first. One whose summary is damaged is left out. */
  async list(): Promise<{ logs: LogSummary[]; folder: string }> {
    const unsaved = [...this.#jobs.keys()];
    const saved = (await this.store.list('logs')).flatMap((name) => /^logs\/(.+)\.json$/.exec(name)?.[1] ?? []);
    const ids = [...new Set([...unsaved, ...saved])].toSorted().toReversed().slice(0, LOGS_LISTED);
    const logs = await Promise.all(
      ids.map(async (id) => this.#jobs.get(id)?.summary ?? this.#savedSummary(id).catch(() => [])),
    );
    return { logs: logs.flat(), folder: this.store.locate('logs') };
  }

  start(plan: LogPlan): string {
    if (this.runningCount >= MOST_RUNNING) {
      throw new RobotError('LIMIT_REACHED', `${MOST_RUNNING} logs are running already. End one with log_stop.`);
    }
    const startedAt = new Date().toISOString();
    const id = createId();
    const { channels, simulated } = plan;
    const job = {
      summary: { job_id: id, state: 'running', sample_count: 0, error: null, channels, startedAt, simulated },
      isRecording: plan.isRecording,
      lines: [['elapsed_ms', ...channels.map(toCell)].join(',')],
      stopper: new AbortController(),
    } satisfies Omit<Job, 'finished'>;
    this.#jobs.set(id, { ...job, finished: this.#record(job, plan) });
    return id;
  }

  async status(id: string): Promise<LogReport> {
    const job = this.#jobs.get(id);
    const { job_id, state, sample_count, error, note, simulated } = job?.summary ?? (await this.#savedSummary(id));
    const file = job ? undefined : this.store.locate(`logs/${id}.csv`);
    return {
      job_id,
      state,
      sample_count,
      error,
      ...(note && { note }),
      ...(file && { file }),
      ...(simulated && { simulated }),
    };
  }

  async stop(id: string): Promise<LogReport> {
    const job = this.#jobs.get(id);
    job?.stopper.abort();
    await job?.finished;
    return this.status(id);
  }

  async export(id: string): Promise<{ content: string; sample_count: number; simulated?: boolean }> {
    const job = this.#jobs.get(id);
    const { sample_count, simulated } = job?.summary ?? (await this.#savedSummary(id));
    const content = job ? toCsv(job.lines) : await this.store.read(`logs/${id}.csv`);
    if (content === undefined) throw this.#notFound(id);
    return { content, sample_count, ...(simulated && { simulated }) };
  }

  async close(): Promise<void> {
    await Promise.all([...this.#jobs.keys()].map((id) => this.stop(id)));
  }

  async #record({ summary, lines, stopper }: Omit<Job, 'finished'>, plan: LogPlan): Promise<void> {
    let outcome: Pick<LogSummary, 'state' | 'error'> = { state: 'completed', error: null };
    try {
      for await (const elapsedMs of ticks(this.clock, plan.intervalMs, plan.durationMs, stopper.signal)) {
        summary.sample_count = lines.push([elapsedMs, ...(await plan.sample())].join(',')) - 1;
        const meanMs = elapsedMs / Math.max(1, summary.sample_count - 1);
        summary.note =
          meanMs > plan.intervalMs * SLOWER_THAN_ASKED
            ? `The link cannot keep up, so samples are ${Math.round(meanMs)} ms apart on average.`
            : undefined;
      }
    } catch (error) {
      outcome = stopper.signal.aborted
        ? { state: 'stopped', error: null }
        : { state: 'failed', error: formatError(error) };
    }
    plan.done();
    try {
      await this.store.write(`logs/${summary.job_id}.csv`, toCsv(lines));
      await writeDocument(this.store, `logs/${summary.job_id}.json`, SUMMARY_FORMAT, { ...summary, ...outcome });
      this.#jobs.delete(summary.job_id);
    } catch (error) {
      Object.assign(summary, outcome, {
        error: `${formatError(error)} Export the log now, since it is only in memory.`,
      });
    }
    const error = summary.error ?? outcome.error;
    if (error) plan.failed?.(error);
  }

  async #savedSummary(id: string): Promise<LogSummary> {
    const summary = isId(id) ? await readDocument(this.store, `logs/${id}.json`, SUMMARY_FORMAT) : undefined;
    if (!summary) throw this.#notFound(id);
    return summary;
  }

  #notFound(id: string): RobotError {
    return new RobotError(
      'JOB_NOT_FOUND',
      `There is no log ${quote(id)}. Use the job_id that log_start gave; finished logs are in ${this.store.locate('logs')}.`,
    );
  }
}
