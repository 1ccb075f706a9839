import type { Ev3MotorPort } from '#shared/devices/ev3/ports';
import { RobotError } from '#shared/errors';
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

/**
 * The busy rule: one move per motor. The person takes over from anyone. `twins` gives the claims that were made under
 * the brick's other names, which are known only once it has been connected.
 */
export class Claims {
  readonly #holders = new Map<string, Claim>();
  #lastStop = { order: 0, note: '' };

  constructor(private readonly twins: () => Claims[]) {}

  /** Under this name. */
  get isBusy(): boolean {
    return this.#holders.size > 0;
  }

  /** Under this name. */
  has(port: string): boolean {
    return this.#holders.has(port);
  }

  holderOf(port: string): Claim | undefined {
    return this.#all.flatMap((claims) => claims.#holders.get(port) ?? [])[0];
  }

  /** Throws PORT_BUSY. */
  take(call: Call, ports: Ev3MotorPort[]): Claim {
    const claim = new Claim(call, ports);
    this.confirm(claim);
    if (!claim.ending) for (const port of ports) this.#holders.set(port, claim);
    return claim;
  }

  /** Applies the rule again, for a claim that was made before the connection showed which brick this is. */
  confirm(claim: Claim): void {
    if (claim.ending) return;
    const { call, ports } = claim;
    const laterStop = this.#all.map((claims) => claims.#lastStop).find(({ order }) => order > call.order);
    if (laterStop) {
      this.release(claim);
      return claim.end({ reason: 'stopped', note: laterStop.note });
    }
    for (const claims of this.#all) {
      for (const port of ports) {
        const holder = claims.#holders.get(port);
        if (!holder || holder === claim) continue;
        if (call.client.role !== 'person') {
          throw new RobotError(
            'PORT_BUSY',
            `The EV3 is busy: ${holder.call.client.name} drives motor ${port} with ${holder.call.tool}. Wait for that to end, or call stop.`,
          );
        }
        const isNextJog = holder.call.tool === 'ev3_jog' && call.tool === 'ev3_jog';
        holder.end({ reason: isNextJog ? 'replaced' : 'stopped', note: 'The person took over.' });
        claims.#holders.delete(port);
      }
    }
  }

  release(claim: Claim): void {
    for (const port of claim.ports) if (this.#holders.get(port) === claim) this.#holders.delete(port);
  }

  /** Ends this name's moves and frees their motors. With `order`, also earlier calls that have not got this far. */
  clear(note: string, atRest?: Promise<unknown>, order = 0): void {
    if (order > this.#lastStop.order) this.#lastStop = { order, note };
    for (const claim of this.#holders.values()) claim.end({ reason: 'stopped', note, atRest });
    this.#holders.clear();
  }

  get #all(): Claims[] {
    return [this, ...this.twins()];
  }
}
