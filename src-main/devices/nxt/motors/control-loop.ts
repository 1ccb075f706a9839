import { hasCode } from '#shared/errors';
import type { MotionEnding } from '#main/hub/leases';
import { defer } from '#main/platform/deferred';
import type { GuardedOutputs } from '../guard/guarded-outputs';
import type { Link } from '../link/link';
import { Priority } from '../link/request-queue';
import type { OutputState } from '../protocol/outputs';
import type { MotorChannel } from './channel';
import type { Control } from './control';

/** The firmware needs about 2.3 ms to pass a command to the motor driver, and its counts are half a tick old. */
const FIRMWARE_DELAY_MS = 2.8;
/** How much of a long cycle is forgotten with each short one. */
const CYCLE_DECAY = 0.1;

export interface LoopListener {
  ended(control: Control, ending: MotionEnding): void;
  sampled(channels: readonly MotorChannel[]): void;
  aboutToStep(): void;
  /** Every control that was due has had its turn. */
  stepped(): void;
}

/** The one loop of a brick: it samples the motors that are under control, and lets each control act on that. */
export class ControlLoop {
  readonly #controls = new Map<Control, { steppedAt: number; cycleMs: number }>();
  #cycleDone = defer();
  #wake = (): void => {};
  #isRunning = false;

  constructor(
    private readonly link: Link,
    private readonly outputs: GuardedOutputs,
    private readonly listener: LoopListener,
  ) {}

  /** Steps the control at once, on the samples that there are. */
  add(control: Control): void {
    const cycleMs = this.link.roundTripMs + control.channels.length + control.pauseMs;
    this.#controls.set(control, { steppedAt: this.link.clock.now(), cycleMs });
    this.#step(control);
    this.#wake();
    if (!this.#isRunning) void this.#run();
  }

  remove(control: Control): void {
    this.#controls.delete(control);
  }

  /** Settles after the controls have next had their turn, or at once if there are none. */
  nextCycle(): Promise<void> {
    return this.#isRunning ? this.#cycleDone.promise : Promise.resolve();
  }

  async read(channel: MotorChannel, priority: Priority): Promise<OutputState> {
    const { revision } = channel;
    const reply = await this.outputs.read(channel.index, priority);
    channel.observe(reply, revision);
    return reply.value;
  }

  /** Neighbouring ports share a telegram. */
  async sample(channels: readonly MotorChannel[], priority: Priority): Promise<void> {
    const left = [...new Set(channels)].toSorted((a, b) => a.index - b.index);
    const reads: Promise<unknown>[] = [];
    // From the top down, so that with all three the usual drive pair, B and C, is sampled in the same tick.
    for (let upper = left.pop(); upper; upper = left.pop()) {
      const lower = left.at(-1)?.index === upper.index - 1 ? left.pop() : undefined;
      reads.push(lower ? this.#readPair(lower, upper, priority) : this.read(upper, priority));
    }
    await Promise.all(reads);
    this.listener.sampled(channels);
  }

  async #readPair(lower: MotorChannel, upper: MotorChannel, priority: Priority): Promise<void> {
    const pair = [lower, upper].map((channel) => ({ channel, revision: channel.revision }));
    const reply = await this.outputs.readPair(lower.index, priority);
    reply.value.forEach((value, index) => pair[index]?.channel.observe({ ...reply, value }, pair[index].revision));
  }

  async #run(): Promise<void> {
    this.#isRunning = true;
    while (this.#controls.size > 0 && this.link.isOpen) {
      // Whatever else goes wrong, the brick's travel limit and the stop at reconnection are the safe way out.
      await this.#cycle().catch((error: unknown) =>
        hasCode(error, 'REPLY_LOST') ? undefined : this.link.close(error),
      );
      this.#cycleDone.resolve();
      this.#cycleDone = defer();
    }
    this.#isRunning = false;
    this.link.setMoving(false);
  }

  async #cycle(): Promise<void> {
    const { clock } = this.link;
    const controls = [...this.#controls].map(([control, { steppedAt }]) => ({
      control,
      dueAt: steppedAt + this.#pauseOf(control),
    }));
    this.link.setMoving(controls.some(({ control }) => control.pauseMs === 0));
    const now = clock.now();
    const due = controls.filter(({ dueAt }) => dueAt <= now).map(({ control }) => control);
    if (due.length === 0) {
      return new Promise((resolve) => {
        const cancel = clock.after(Math.max(1, Math.min(...controls.map(({ dueAt }) => dueAt)) - now), resolve);
        this.#wake = () => {
          cancel();
          resolve();
        };
      });
    }
    const priority = due.some(({ isStopping }) => isStopping) ? Priority.stop : Priority.motion;
    await this.sample(
      due.flatMap(({ channels }) => channels),
      priority,
    );
    // A hub that was held up may find here that the guard has tripped, and must then send nothing more.
    this.listener.aboutToStep();
    for (const control of due) {
      const state = this.#controls.get(control);
      if (!state) continue;
      const tookMs = clock.now() - state.steppedAt;
      state.cycleMs = Math.max(tookMs, state.cycleMs + (tookMs - state.cycleMs) * CYCLE_DECAY);
      state.steppedAt = clock.now();
      this.#step(control);
    }
    this.listener.stepped();
  }

  /** A slow link is its own pause, except that a control at rest leaves most of it to the others. */
  #pauseOf({ pauseMs, isResting }: Control): number {
    if (!this.link.isSlow) return pauseMs;
    return isResting ? 3 * this.link.roundTripMs : 0;
  }

  #step(control: Control): void {
    const disturbance = control.channels.find((channel) => channel.disturbance)?.disturbance;
    for (const channel of control.channels) channel.disturbance = undefined;
    const timing = {
      now: this.link.clock.now(),
      // On a slow link, any cycle can be doubled by somebody else's request.
      cycleMs: Math.max(this.#controls.get(control)?.cycleMs ?? 0, this.link.isSlow ? 1.6 * this.link.roundTripMs : 0),
      delayMs: Math.max(0, this.link.roundTripMs - 1) / 2 + FIRMWARE_DELAY_MS,
    };
    const isDisturbed = disturbance !== undefined && !control.releases;
    const ending = isDisturbed ? { reason: 'stopped' as const, note: disturbance } : control.step(timing);
    if (ending) this.listener.ended(control, ending);
  }
}
