import type { Link, Timed } from '../link/link';
import type { Priority } from '../link/request-queue';
import {
  getOutputState,
  sampleOutput,
  sampleOutputPair,
  type OutputSample,
  type OutputState,
} from '../protocol/outputs';
import type { Sampled } from '../protocol/outputs';
import type { Command } from '../protocol/telegram';
import type { Guard } from './guard';
import { isGuardRunning } from './launcher';

/** The guard ticks every few milliseconds, and less often only while it draws. */
const LONGEST_TICK_MS = 25;
/** More than a motor turns between two samples on a fast link. */
const JUMP_DEGREES = 20;

/** Reads the motors so that nobody has to know whether the guard runs, is starting, or has just been ended. */
export class GuardedOutputs {
  readonly #last: OutputSample[] = [];
  #lastTick = { ticks: -1, at: -Infinity };

  constructor(
    private readonly link: Link,
    private readonly guard: Guard,
  ) {}

  async read(port: number, priority: Priority): Promise<Timed<OutputState>> {
    const unguarded = getOutputState(port);
    const reply = await this.#request(port, priority, (): Command<Sampled<[OutputState]>> =>
      this.guard.isRunning
        ? sampleOutput(port)
        : { ...unguarded, decode: (fields) => ({ outputs: [unguarded.decode(fields)] }) },
    );
    return { ...reply, value: this.guard.counters.adjust(port, reply.value[0]) };
  }

  /** `port` and the next one, in the same tick. */
  async readPair(port: number, priority: Priority): Promise<Timed<OutputSample[]>> {
    const reply = await this.#request(port, priority, () => sampleOutputPair(port));
    return { ...reply, value: reply.value.map((sample, index) => this.guard.counters.adjust(port + index, sample)) };
  }

  async #request<Outputs extends OutputSample[]>(
    port: number,
    priority: Priority,
    command: () => Command<Sampled<Outputs>>,
  ): Promise<Timed<Outputs>> {
    const { guard, link } = this;
    for (;;) {
      if (guard.change) await guard.untilUnchanging();
      const { changes } = guard;
      const reply = await link.timedRequest(command(), { priority });
      const { outputs, status } = reply.value;
      if (guard.isRunning && changes === guard.changes && this.#mayHaveEnded(port, reply))
        guard.noteProgram(await isGuardRunning(link));
      if (changes !== guard.changes) continue;
      if (guard.isRunning && status) guard.noteStatus(status);
      return { ...reply, value: outputs };
    }
  }

  /** The dark grey button ends the guard without a word. Its ticks stop, the motors coast, and the counters fall to 0. */
  #mayHaveEnded(port: number, { value, sentAt, receivedAt }: Timed<Sampled<OutputSample[]>>): boolean {
    const { outputs, status } = value;
    const lookReset = outputs.map((sample, index) => {
      const { blockCount, mode } = sample;
      const last = this.#last[port + index] ?? sample;
      this.#last[port + index] = sample;
      const fall = Math.abs(blockCount - last.blockCount);
      const hasFallen = Math.abs(blockCount) < fall && (blockCount === 0 || fall > JUMP_DEGREES);
      return hasFallen || (mode === 0 && last.mode !== 0 && this.guard.heartbeat.isArmed);
    });
    if (status && status.ticks !== this.#lastTick.ticks) this.#lastTick = { ticks: status.ticks, at: receivedAt };
    const sampledAt = Math.max(sentAt, receivedAt - this.link.roundTripMs / 2);
    return lookReset.includes(true) || sampledAt - this.#lastTick.at > LONGEST_TICK_MS;
  }
}
