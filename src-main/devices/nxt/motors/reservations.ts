import type { MotorPort } from '#shared/devices/nxt/ports';
import { messageOf, RobotError } from '#shared/errors';
import type { Call, Client } from '#main/hub/device';
import { defer } from '#main/platform/deferred';

export const TAKEOVER_NOTE = 'The person took over.';
export const replacedNote = ({ name }: Client): string => `${name} gave the motor another command.`;

/** A call's claim on motors, from its first moment to its result. */
export class Reservation {
  /** Why the call may no longer move, once it may not. */
  stopNote: string | undefined;
  /** Ends the motion that the call has under way. */
  onStop = (_note: string): void => {};
  readonly released = defer();

  constructor(
    readonly call: Call,
    readonly ports: readonly MotorPort[],
    /** Whether it only starts a run, which the same client may replace at any time. */
    readonly isContinuous: boolean,
  ) {}

  stop(note: string): void {
    this.stopNote ??= note;
    this.onStop(this.stopNote);
  }
}

export function portBusy(port: MotorPort, holder: string): RobotError {
  return new RobotError('PORT_BUSY', `Motor ${port} is in use by ${holder}. Wait for it, or stop it with stop_motors.`);
}

/** Which calls have which motors. */
export class Reservations {
  readonly #active = new Set<Reservation>();
  readonly #lastStop = new Map<MotorPort, { order: number; note: string }>();

  get isEmpty(): boolean {
    return this.#active.size === 0;
  }

  async untilEmpty(): Promise<void> {
    await Promise.all([...this.#active].map(({ released }) => released.promise));
  }

  of(port: MotorPort): Reservation[] {
    return [...this.#active].filter(({ ports, stopNote }) => stopNote === undefined && ports.includes(port));
  }

  /** Throws PORT_BUSY, except for the person, who takes over. */
  async hold<T>(reservation: Reservation, work: () => Promise<T>): Promise<T> {
    const { call, ports } = reservation;
    const earlierStop = ports.map((port) => this.#lastStop.get(port)).find((stop) => stop && stop.order > call.order);
    if (earlierStop) reservation.stop(earlierStop.note);
    const cancel = (): void => reservation.stop(messageOf(call.signal.reason));
    if (call.signal.aborted) cancel();

    for (const port of reservation.stopNote === undefined ? ports : []) {
      for (const other of this.of(port)) {
        if (other.isContinuous && other.call.client === call.client) continue;
        if (call.client.role !== 'person') throw portBusy(port, `${other.call.client.name} (${other.call.tool})`);
        other.stop(TAKEOVER_NOTE);
      }
    }
    this.#active.add(reservation);
    call.signal.addEventListener('abort', cancel);
    try {
      return await work();
    } finally {
      call.signal.removeEventListener('abort', cancel);
      this.#active.delete(reservation);
      reservation.released.resolve();
    }
  }

  /** Also catches calls from before `order` that have not got as far as reserving. */
  stop(ports: readonly MotorPort[], note: string, order = 0): void {
    for (const port of ports) {
      if (order > (this.#lastStop.get(port)?.order ?? 0)) this.#lastStop.set(port, { order, note });
      for (const reservation of this.of(port)) reservation.stop(note);
    }
  }
}
