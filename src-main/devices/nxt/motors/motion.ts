import type { MotorPort } from '#shared/devices/nxt/ports';
import type { Client } from '#main/hub/device';
import type { MotionEnding } from '#main/hub/leases';
import { defer } from '#main/platform/deferred';
import type { Control } from './control';

/** `moving` has an end that its call waits for. `running` goes on after its call has returned. */
export type MotionKind = 'moving' | 'running' | 'holding' | 'stopping';

/** What some motors are doing, and for whom. */
export class Motion {
  readonly #ended = defer<MotionEnding>();
  readonly ended = this.#ended.promise;
  ending: MotionEnding | undefined;
  cancelTimer = (): void => {};

  constructor(
    readonly kind: MotionKind,
    public controls: Control[],
    readonly owner?: Client,
    /** Whether a normal end is followed by a hold. */
    readonly holdsAfter = false,
  ) {}

  get ports(): MotorPort[] {
    return this.controls.flatMap(({ channels }) => channels.map(({ port }) => port));
  }

  conclude(ending: MotionEnding): void {
    this.ending = ending;
    this.cancelTimer();
    this.#ended.resolve(ending);
  }
}
