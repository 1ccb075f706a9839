import { RobotError } from '#shared/errors';
import { sleep } from '#main/platform/clock';
import type { Guard } from '../guard/guard';
import { isGuardName } from '../guard/program-file';
import type { Link } from '../link/link';
import { Priority } from '../link/request-queue';
import { getCurrentProgram, startProgram, stopProgram, stopSound } from '../protocol/general';
import { Status, tolerateStatus } from '../protocol/status';

/** About 0.8 s after a program ends, the firmware resets motors and sensors once more. It starts no other before. */
const LATE_RESET_MS = 1000;
const START = { timeoutMs: 800, confirmMs: 40 };
const STOP_TIMEOUT_MS = 1000;

/** The user's program on the brick, as last seen. The guard does not count as one. */
export class Programs {
  running: string | undefined;
  /** Whether a guard runs that this connection did not start. */
  hasStrayGuard = false;
  #calmAt = -Infinity;

  /** `onChange` is told when a program is seen to have started or ended. */
  constructor(
    private readonly link: Link,
    private readonly guard: Guard,
    private readonly onChange: (running: string | undefined) => void,
  ) {}

  /** Whether the firmware may clear its counters at any moment. */
  get isUnsettled(): boolean {
    return this.running !== undefined || this.link.clock.now() < this.#calmAt;
  }

  async current(priority: Priority = Priority.request): Promise<string | undefined> {
    const name = await this.link.request(getCurrentProgram(), { priority }).catch(tolerateStatus(Status.noProgram));
    const isGuard = isGuardName(name ?? '');
    this.hasStrayGuard = isGuard && !this.guard.isRunning && !this.guard.change;
    this.guard.noteProgram(isGuard);
    const running = isGuard ? undefined : name;
    if (running !== this.running) {
      this.running = running;
      if (running === undefined) this.#expectLateReset();
      this.onChange(running);
    }
    return running;
  }

  /** Throws PROGRAM_RUNNING, or waits until the last program's late reset is over. */
  async waitUntilFree(): Promise<void> {
    const running = await this.current(Priority.motion);
    if (running !== undefined) {
      throw new RobotError('PROGRAM_RUNNING', `The program ${running} runs on the brick. Call stop_program first.`);
    }
    await this.dismissStrayGuard();
    const waitMs = this.#calmAt - this.link.clock.now();
    if (waitMs > 0) await sleep(this.link.clock, waitMs);
  }

  async dismissStrayGuard(): Promise<void> {
    if (!this.hasStrayGuard) return;
    this.hasStrayGuard = false;
    await this.guard.leave(true);
  }

  /** Status 0 only means that the file exists, and a corrupt one shows as running for a moment. */
  async start(name: string): Promise<'running' | 'finished'> {
    const { clock } = this.link;
    // A program would wait for a sound to end.
    this.link.post(stopSound());
    await this.link.request(startProgram(name));
    const deadline = clock.now() + START.timeoutMs;
    while ((await this.current()) === undefined) {
      if (clock.now() < deadline) continue;
      this.#expectLateReset();
      throw new RobotError(
        'PROGRAM_NOT_STARTED',
        `${name} was never seen running. It ended at once, it is corrupt, or the brick shows a low-battery notice. Look at the brick's screen.`,
      );
    }
    await sleep(clock, START.confirmMs);
    return (await this.current()) === undefined ? 'finished' : 'running';
  }

  /** The command leaves at once. Gives whether the brick confirmed that nothing runs. */
  async stop(): Promise<boolean> {
    const deadline = this.link.clock.now() + STOP_TIMEOUT_MS;
    do {
      // Ending the guard would let go of the brake.
      const mayBeGuard = this.guard.isRunning || this.guard.change !== undefined || this.hasStrayGuard;
      if (this.running !== undefined || !mayBeGuard) this.link.post(stopProgram());
      if ((await this.current(Priority.stop)) === undefined) return true;
    } while (this.link.clock.now() < deadline);
    return false;
  }

  #expectLateReset(): void {
    this.#calmAt = this.link.clock.now() + LATE_RESET_MS;
  }
}
