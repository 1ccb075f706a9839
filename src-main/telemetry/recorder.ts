import { formatError } from '#shared/errors';
import { formatRow } from '#shared/telemetry/rows';
import type { LogSummary } from '#shared/telemetry/tools';
import { ticks, type Clock } from '#main/platform/clock';
import { Mutex } from '#main/platform/mutex';
import type { Sampler } from './feeds';
import type { LogFile } from './log-file';

/** With the time that a write takes, this keeps what a crash can lose under a second. */
const FLUSH_AFTER_MS = 400;
const SLOWER_THAN_ASKED = 1.25;

export interface Timing {
  intervalMs: number;
  durationMs: number;
}

/** Samples one log to disk. Only the rows since the last flush are in memory. */
export class Recorder {
  /** Settles once the summary is final, with whether that is on disk. */
  readonly finished: Promise<boolean>;
  readonly #stopper = new AbortController();
  readonly #writes = new Mutex();
  #unwritten = '';
  #cancelFlush: (() => void) | undefined;
  #diskError: string | undefined;

  constructor(
    private readonly clock: Clock,
    private readonly file: LogFile,
    readonly summary: LogSummary,
    sampler: Sampler,
    timing: Timing,
  ) {
    void sampler.left.then(() => this.stop());
    this.finished = this.#sample(sampler, timing).then((outcome) => this.#conclude(outcome));
  }

  stop(): void {
    this.#stopper.abort();
  }

  /** A failure ends the log, since a later row would be joined to one that was cut. */
  flush(): Promise<void> {
    this.#cancelFlush?.();
    this.#cancelFlush = undefined;
    return this.#writes.run(async () => {
      const lines = this.#unwritten;
      this.#unwritten = '';
      if (!lines || this.#diskError) return;
      await this.file.append(lines).catch((error: unknown) => {
        this.#diskError = formatError(error);
        this.stop();
      });
    });
  }

  async #sample(sampler: Sampler, { intervalMs, durationMs }: Timing): Promise<Pick<LogSummary, 'state' | 'error'>> {
    const { summary, clock } = this;
    const { signal } = this.#stopper;
    try {
      for await (const elapsedMs of ticks(clock, intervalMs, durationMs, signal)) {
        const values = await sampler.read();
        this.#unwritten += formatRow(elapsedMs, values);
        this.#cancelFlush ??= clock.after(FLUSH_AFTER_MS, () => void this.flush());
        const meanMs = elapsedMs / Math.max(1, summary.sample_count++);
        summary.note =
          meanMs > intervalMs * SLOWER_THAN_ASKED
            ? `The link cannot keep up, so samples are ${Math.round(meanMs)} ms apart on average.`
            : undefined;
      }
      return { state: 'completed', error: null };
    } catch (error) {
      return signal.aborted ? { state: 'stopped', error: null } : { state: 'failed', error: formatError(error) };
    } finally {
      sampler.close();
    }
  }

  async #conclude(outcome: Pick<LogSummary, 'state' | 'error'>): Promise<boolean> {
    const { file, summary } = this;
    await this.flush();
    const error = this.#diskError;
    const final = error
      ? await file.salvage(summary, error).catch(() => ({ ...summary, state: 'interrupted' as const, error }))
      : { ...summary, ...outcome };
    const isStored = await file.writeSummary(final).then(
      () => true,
      () => false,
    );
    Object.assign(summary, final);
    return isStored;
  }
}
