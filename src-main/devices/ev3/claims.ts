import { RobotError } from '#shared/errors';
import type { Ev3MotorPort } from '#shared/ev3/ports';
import type { Call } from '#main/hub/device';

export interface Ending {
  /** `replaced` is one jog giving way to the next, which is no failure. */
  reason: 'stopped' | 'stalled' | 'timeout' | 'replaced';
  note: string;
  /** Settles once whoever ended the move has brought its motors to rest. */
  atRest?: Promise<unknown>;
}

/** One call's right to some motors. */
export class Claim {
  ending: Ending | undefined;
  readonly #controller = new AbortController();
  readonly signal = this.#controller.signal;

  constructor(
    readonly call: Call,
    readonly ports: Ev3MotorPort[],
  ) {}

  end(ending: Ending): void {
    this.ending ??= ending;
    this.#controller.abort();
  }
}

/** The busy rule: one move per motor. The person takes over from anyone. */
export class Claims {
  readonly #holders = new Map<Ev3MotorPort, Claim>();
  #lastStop = { order: 0, note: '' };

  get isBusy(): boolean {
    return this.#holders.size > 0;
  }

  holderOf(port: Ev3MotorPort): Claim | undefined {
    return this.#holders.get(port);
  }

  take(call: Call, ports: Ev3MotorPort[]): Claim {
    const claim = new Claim(call, ports);
    if (call.order < this.#lastStop.order) return (claim.end({ reason: 'stopped', note: this.#lastStop.note }), claim);
    for (const port of ports) {
      const holder = this.#holders.get(port);
      if (holder && call.client.role !== 'person') {
        throw new RobotError(
          'PORT_BUSY',
          `The EV3 is busy: ${holder.call.client.name} drives motor ${port} with ${holder.call.tool}. Wait for that to end, or call stop.`,
        );
      }
      const isNextJog = holder?.call.tool === 'ev3_jog' && call.tool === 'ev3_jog';
      holder?.end({ reason: isNextJog ? 'replaced' : 'stopped', note: 'The person took over.' });
    }
    for (const port of ports) this.#holders.set(port, claim);
    return claim;
  }

  release(claim: Claim): void {
    for (const port of claim.ports) if (this.#holders.get(port) === claim) this.#holders.delete(port);
  }

  /** Ends every move and frees its motors. With `order`, also earlier calls that have not got this far. */
  clear(note: string, atRest?: Promise<unknown>, order = 0): void {
    if (order > this.#lastStop.order) this.#lastStop = { order, note };
    for (const claim of this.#holders.values()) claim.end({ reason: 'stopped', note, atRest });
    this.#holders.clear();
  }
}
