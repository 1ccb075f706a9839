import { formatError, hasCode } from '#shared/errors';
import { sleep, type Clock } from '#main/platform/clock';
import type { RecordOutcome } from './activity';
import type { OweStop } from './device';

const RETRY_MS = 50;

/** One press of the person's STOP, and what is known of its outcome by now. */
export class PersonStop {
  #reported: string[] | undefined;
  /** What has become of a reported problem. An empty list means that it is over. */
  readonly #revisions = new Map<string, string[]>();

  /** `released` is aborted once the stop no longer counts. */
  constructor(
    private readonly clock: Clock,
    private readonly record: RecordOutcome,
    private readonly released: AbortSignal,
  ) {}

  get problems(): string[] {
    return (this.#reported ?? []).flatMap((problem) => this.#revisions.get(problem) ?? problem);
  }

  readonly owe: OweStop = (problem, retry) => void this.#deliver(problem, retry).catch(() => {});

  conclude(problems: string[]): void {
    this.#reported = problems;
    this.#announce();
  }

  async #deliver(...[problem, retry]: Parameters<OweStop>): Promise<void> {
    while (!this.#revisions.has(problem)) {
      await sleep(this.clock, RETRY_MS, this.released);
      await retry()?.then(
        () => this.#revisions.set(problem, []),
        (error: unknown) => hasCode(error, 'STOP_UNCONFIRMED') && this.#revisions.set(problem, [formatError(error)]),
      );
    }
    if (this.#reported) this.#announce();
  }

  #announce(): void {
    const { problems } = this;
    if (problems.length > 0) return this.record('STOP_UNCONFIRMED', problems.join('\n'));
    this.record('ok', this.#reported?.length ? 'It arrived late, once the robot was in reach again.' : undefined);
  }
}
