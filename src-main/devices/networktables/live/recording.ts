import { basename } from 'node:path';
import { NT_LIMITS } from '#shared/devices/networktables/limits';
import { messageOf } from '#shared/errors';
import { defer } from '#main/platform/deferred';
import { fitting } from '../analysis/budget';
import type { Bounds } from '../analysis/collector';
import type { Selector } from '../analysis/selector';
import type { Row, Thinning } from '../analysis/thinner';
import { writeMeta } from '../recordings/meta';
import { RecordingWriter } from '../recordings/writer';
import { isStruct } from '../values/schemas';
import { Capture } from './capture';
import type { NtSession } from './session';

const FLUSH_MS = 25;

export interface Receipt {
  recording_id: string;
  path: string;
  duration_seconds: number;
  rows: number;
  topic_count: number;
  topics: string[];
  topics_truncated: boolean;
  truncated: boolean;
  note?: string;
  error?: string;
}

export type RecordingPlan = Thinning & Bounds & { output_dir: string; seconds: number };

/** A capture on its way to a file. */
export class Recording {
  readonly capture: Capture;
  rows = 0;
  /** Set once the file is closed. */
  receipt: Receipt | undefined;
  readonly #finished = defer<Receipt>();
  readonly #rowsByTopic = new Map<string, number>();
  readonly #startedAt = new Date().toISOString();
  readonly #flusher = setInterval(() => this.#tick(), FLUSH_MS);
  /** Saved at the start too, for a recording that is read early or never closed. */
  readonly #firstMeta: Promise<unknown>;
  #hasStructs = false;
  #isEnding = false;
  #clipped: string | undefined;

  private constructor(
    private readonly session: NtSession,
    selector: Selector,
    private readonly plan: RecordingPlan,
    private readonly writer: RecordingWriter,
  ) {
    this.capture = new Capture(session, selector, plan, (row, type) => {
      this.#hasStructs ||= isStruct(type);
      this.#add(row);
    });
    this.#firstMeta = this.#saveMeta();
  }

  static async start(session: NtSession, selector: Selector, plan: RecordingPlan): Promise<Recording> {
    const recording = new Recording(session, selector, plan, await RecordingWriter.create(plan.output_dir));
    recording.capture.start();
    return recording;
  }

  get path(): string {
    return this.writer.path;
  }

  get id(): string {
    return basename(this.path);
  }

  /** It also ends by itself: at its time, at `max_rows`, with its link's end, or when the disk fails. */
  get finished(): Promise<Receipt> {
    return this.#finished.promise;
  }

  stop(): Promise<Receipt> {
    if (!this.#isEnding) this.#finish().then(this.#finished.resolve, this.#finished.reject);
    return this.finished;
  }

  get #isFull(): boolean {
    return this.rows >= (this.plan.max_rows ?? Infinity);
  }

  #add(row: Row): void {
    const count = this.#rowsByTopic.get(row.topic) ?? 0;
    if (this.#isFull) this.#clipped = `It ended at max_rows (${this.rows}). Raise that, select less or thin it.`;
    else if (count >= (this.plan.limit ?? Infinity))
      this.#clipped = 'Some topics reached limit, and their later rows are missing.';
    else {
      this.#rowsByTopic.set(row.topic, count + 1);
      this.rows++;
      this.writer.add(row);
    }
  }

  /** So that the file stands alone. */
  #saveSchemas(): void {
    if (!this.#hasStructs) return;
    for (const [topic, value] of this.session.client.schemas.texts)
      if (!this.#rowsByTopic.has(topic) && !this.#isFull) this.#add({ time: this.capture.startTime, topic, value });
  }

  /** Gives what went wrong, if anything. */
  #saveMeta(): Promise<string | void> {
    return writeMeta(this.path, {
      started_at: this.#startedAt,
      start_time: this.capture.startTime,
      simulated: this.session.isSimulated,
      enabled: this.capture.timeline.changes,
    }).catch(messageOf);
  }

  #tick(): void {
    this.#saveSchemas();
    this.writer.flush();
    const isOver = this.capture.seconds >= this.plan.seconds || (this.#isFull && this.#clipped);
    if (isOver || this.writer.failure || this.capture.failure || this.session.client.isClosed) void this.stop();
  }

  async #finish(): Promise<Receipt> {
    const { capture, session, writer } = this;
    this.#isEnding = true;
    clearInterval(this.#flusher);
    const seconds = Math.min(capture.seconds, this.plan.seconds);
    const cutShort = session.client.isClosed ? 'It ended when the link was closed.' : undefined;
    await capture.drain();
    capture.stop();
    this.#saveSchemas();
    await writer.close();
    await this.#firstMeta;
    const unsaved = await this.#saveMeta();
    const topics = fitting(
      [...this.#rowsByTopic.keys()].toSorted().slice(0, NT_LIMITS.namesInReceipt),
      NT_LIMITS.receiptCharacters,
    );
    return (this.receipt = {
      recording_id: this.id,
      path: this.path,
      duration_seconds: seconds,
      rows: this.rows,
      topic_count: this.#rowsByTopic.size,
      topics,
      topics_truncated: topics.length < this.#rowsByTopic.size,
      truncated: [this.#clipped, writer.failure, capture.failure].some(Boolean),
      note:
        [
          this.#clipped,
          cutShort,
          this.rows === 0 && 'No selected topic had a value. Check the names.',
          ...capture.notes,
          unsaved,
        ]
          .filter(Boolean)
          .join(' ') || undefined,
      error: writer.failure,
    });
  }
}
