import { NT_LIMITS } from '#shared/devices/networktables/limits';
import type { RecordingFile } from '#shared/devices/networktables/tools/offline-tools';
import { RobotError } from '#shared/errors';
import type { Row } from '../analysis/thinner';
import { ENABLED_TOPICS, EnabledTimeline } from '../values/robot-state';
import { isUndecoded, SCHEMA_PREFIX, Schemas } from '../values/schemas';
import { findRecording } from './folder';
import { readMeta, type Meta } from './meta';
import { scanNdjson } from './ndjson';
import type { Scan } from './scan';
import { scanWpilog } from './wpilog';

/** A first value that is older than the others by more than this was left over from before the recording. */
const STALE_SECONDS = 5;
const UNIX_TIMES = 1e9;

export interface Survey {
  topics: string[];
  samples: number;
  start: number;
  end: number;
}

export interface Wanted {
  prefixes?: readonly string[];
  accepts(topic: string, time: number): boolean;
}

/** One recording, in either format. Nothing is held but its schemas and when the robot was enabled. */
export class RecordingReader {
  readonly timeline: EnabledTimeline;
  readonly isWpilog: boolean;
  skipped = 0;
  readonly #schemas = new Schemas();
  #survey: Survey | undefined;

  private constructor(
    readonly file: RecordingFile,
    readonly meta: Meta | undefined,
  ) {
    this.timeline = new EnabledTimeline(meta?.enabled);
    this.isWpilog = /\.wpilog$/i.test(file.id);
  }

  static async open({
    output_dir,
    recording_id,
  }: {
    output_dir: string;
    recording_id?: string;
  }): Promise<RecordingReader> {
    const file = await findRecording(output_dir, recording_id);
    return new RecordingReader(file, await readMeta(file.path));
  }

  /** Takes a pass over the whole file, the first time. */
  survey(): Survey {
    if (this.#survey) return this.#survey;
    const firstTimes = new Map<string, number>();
    let [samples, start, end, opening, isOpening] = [0, Infinity, -Infinity, -Infinity, true];
    this.#scan({
      visit(topic, time) {
        const isFirst = !firstTimes.has(topic);
        const isSchema = topic.startsWith(SCHEMA_PREFIX);
        samples++;
        if (isFirst && firstTimes.set(topic, isSchema ? -Infinity : time).size > NT_LIMITS.topics)
          throw new RobotError(
            'LIMIT_REACHED',
            `The recording has more than ${NT_LIMITS.topics} topics. Record fewer.`,
          );
        if (isSchema) return;
        // The newest of the values that open a recording is about when it began.
        if ((isOpening &&= isFirst)) opening = Math.max(opening, time);
        if (!isFirst) start = Math.min(start, time);
        end = Math.max(end, time);
      },
    });
    const oldest = Math.max(opening - STALE_SECONDS, end > UNIX_TIMES ? UNIX_TIMES : -Number.MAX_VALUE);
    for (const time of firstTimes.values()) if (time >= oldest) start = Math.min(start, time);
    const times = start <= end ? { start, end } : { start: 0, end: 0 };
    return (this.#survey = { topics: [...firstTimes.keys()].toSorted(), samples, ...times });
  }

  /** Feeds the wanted rows to a sink, and gives it. If a schema came after its value, that is done again with a new one. */
  collect<Sink extends { add(row: Row): unknown }>(wanted: Wanted, createSink: () => Sink): Sink {
    // Its records need not be in order, so the enabled periods have to be known first.
    if (this.isWpilog) this.survey();
    const undecoded = new Set<string>();
    const pass = (): Sink => {
      const sink = createSink();
      this.#scan({
        prefixes: wanted.prefixes && [...wanted.prefixes, SCHEMA_PREFIX, ...ENABLED_TOPICS],
        visit: (topic, time, read) => {
          if (!wanted.accepts(topic, time)) return;
          const value = this.#schemas.revive(read());
          if (isUndecoded(value) && this.#schemas.lacks(value.type)) undecoded.add(value.type);
          sink.add({ topic, time, value });
        },
      });
      return sink;
    };
    const sink = pass();
    return [...undecoded].some((type) => !this.#schemas.lacks(type)) ? pass() : sink;
  }

  #scan(scan: Scan): void {
    const learning: Scan = {
      prefixes: scan.prefixes,
      visit: (topic, time, read) => {
        if (topic.startsWith(SCHEMA_PREFIX)) this.#schemas.learn(topic, read());
        else if (ENABLED_TOPICS.includes(topic)) this.timeline.learn(topic, time, this.#schemas.revive(read()));
        scan.visit(topic, time, read);
      },
    };
    this.skipped = this.isWpilog
      ? scanWpilog(this.file.path, this.#schemas, learning)
      : scanNdjson(this.file.path, learning);
  }
}
