import * as z from 'zod';
import { WORLD_NAMES, type WorldName } from '#shared/robot/world';
import type { Clock } from '#main/platform/clock';
import { readDocument, writeDocument } from '#main/platform/document';
import type { Store } from '#main/platform/store';
import { savedSimulation, SimulatedBrick } from './simulator/simulated-brick';
import { Cable } from './transports/cable';

const HANDOVER_FILE = 'run/simulators.json';
const HANDOVER_FORMAT = {
  version: 1,
  schema: z.object({ worlds: z.partialRecord(z.enum(WORLD_NAMES), savedSimulation) }),
};

export interface Simulation {
  brick: SimulatedBrick;
  cable: Cable;
}

/** One simulated robot per world, made when first asked for. They last as long as the hub, or its successor. */
export class Simulations {
  readonly #worlds = new Map<WorldName, Simulation>();

  constructor(
    private readonly clock: Clock,
    private readonly store: Store,
  ) {}

  /** Caught up with the present. */
  get(world: WorldName): Simulation {
    const simulation = this.#worlds.get(world) ?? this.#create(world);
    simulation.brick.advanceTo(this.clock.now());
    return simulation;
  }

  async handOver(): Promise<void> {
    const worlds = Object.fromEntries([...this.#worlds.keys()].map((world) => [world, this.get(world).brick.save()]));
    if (this.#worlds.size > 0) await writeDocument(this.store, HANDOVER_FILE, HANDOVER_FORMAT, { worlds });
  }

  async takeOver(): Promise<void> {
    // Without it the simulators merely start afresh.
    const saved = await readDocument(this.store, HANDOVER_FILE, HANDOVER_FORMAT).catch(() => undefined);
    if (!saved) return;
    for (const world of WORLD_NAMES) if (saved.worlds[world]) this.get(world).brick.restore(saved.worlds[world]);
    await this.store.remove(HANDOVER_FILE);
  }

  #create(world: WorldName): Simulation {
    const brick = new SimulatedBrick(world, this.clock.now());
    const simulation = { brick, cable: new Cable(brick, this.clock) };
    this.#worlds.set(world, simulation);
    return simulation;
  }
}
