import { formatAddress, isDryRun, readLogin, type Login, type Variables } from '#shared/devices/ev3/variables';
import { DRY_RUN } from '#shared/devices/ev3/view';
import type { HubServices } from '#main/hub/device';
import { Brick, type Dial } from './brick';
import { HostKeys } from './link/host-keys';
import { SimulatedEv3 } from './simulator';

/** A brick as one caller's variables describe it. */
export interface Target {
  brick: Brick;
  login?: Login;
  env: Variables;
}

export class Bricks {
  readonly hostKeys: HostKeys;
  /** By address, each with the variables that last worked for it. */
  readonly #known = new Map<string, Target>();
  readonly #dial: Dial;

  constructor(
    private readonly services: HubServices,
    dial?: Dial,
  ) {
    const { clock, store } = services;
    const hostKeys = (this.hostKeys = new HostKeys(store));
    // A dry run does not even load the SSH library.
    this.#dial =
      dial ??
      (async (login, onLost) =>
        login
          ? (await import('./link/ssh-link')).SshLink.open(login, { clock, hostKeys, onLost })
          : new SimulatedEv3(clock));
  }

  get all(): Target[] {
    return [...this.#known.values()];
  }

  targetOf(env: Variables): Target {
    const login = isDryRun(env) ? undefined : readLogin(env);
    const address = login ? formatAddress(login) : DRY_RUN;
    const known = (): Brick[] => this.all.map(({ brick }) => brick);
    const brick = this.#known.get(address)?.brick ?? new Brick(address, this.services.clock, this.#dial, known);
    if (!this.#known.has(address)) this.#known.set(address, { brick, login, env });
    return { brick, login, env };
  }

  noteSuccess(target: Target): void {
    this.#known.set(target.brick.address, target);
  }
}
