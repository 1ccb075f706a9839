// All that follows from a robot's counters: its pose, its joints and its zeros. It is stored, and lasts as long as they do.
import * as z from 'zod';
import { clamp, roundTo } from '#shared/numbers';
import { playOf, ratioOf, type JointState, type RobotProfile } from '#shared/robot/profile';
import type { Client, HubServices } from '#main/hub/device';
import { readDocument, writeDocument } from '#main/platform/document';
import { Mutex } from '#main/platform/mutex';
import { advance, afterLoss, frame, geometryOf, newFrame, type Frame } from './frame';
import { jointOn, type RobotMemory } from './memory';
import { wheelPorts } from './wheels';

/** Callers whose variables give the wheels different sizes each have a pose of their own. */
const MOST_FRAMES = 8;
const SAVE_AFTER_MS = 1000;

const shaft = z.object({
  count: z.number(),
  /** Names one unbroken run of the counter. The rest of this record ends with it. */
  epoch: z.string(),
  zero: z.number().optional(),
  /** Where the last precise move aimed. The next relative one starts there, so that errors do not add up. */
  lastTarget: z.number().optional(),
  /** The count at which a joint is at 0, and the count that its far side has followed the motor to. */
  joint: z.object({ zero: z.number(), follower: z.number() }).optional(),
  /** The count from which a joint with no place was first searched for its home. */
  searchedFrom: z.number().optional(),
});
export type Shaft = z.output<typeof shaft>;

/** In the file, `originAt` is on the wall clock. */
const FORMAT = { version: 1, schema: z.object({ shafts: z.record(z.string(), shaft), frames: z.array(frame) }) };

export class Tracker {
  /** Changes to how the robot is built. A move waits for those that are still being stored. */
  readonly rebuilds = new Mutex();
  #shafts: Record<string, Shaft> = {};
  #frames: Frame[] = [];
  #wasUnreadable = false;
  #cancelSave: (() => void) | undefined;

  private constructor(
    private readonly services: Pick<HubServices, 'clock' | 'store'>,
    private readonly file: string,
    private readonly memory: RobotMemory,
  ) {}

  /** A file that cannot be read counts as lost counters. */
  static async open(
    services: Pick<HubServices, 'clock' | 'store'>,
    robot: string,
    memory: RobotMemory,
  ): Promise<Tracker> {
    const tracker = new Tracker(services, `positions/${robot}.json`, memory);
    try {
      const saved = await readDocument(services.store, tracker.file, FORMAT);
      if (!saved) return tracker;
      tracker.#shafts = saved.shafts;
      tracker.#frames = saved.frames.map((one) => ({
        ...one,
        originAt: services.clock.now() - Math.max(0, Date.now() - one.originAt),
      }));
    } catch {
      tracker.#wasUnreadable = true;
    }
    return tracker;
  }

  get joints(): JointState[] {
    return (this.memory.value.joints ?? []).map((joint) => {
      const place = this.#shafts[joint.port]?.joint;
      return place ? { ...joint, position_degrees: roundTo((place.follower - place.zero) / ratioOf(joint), 1) } : joint;
    });
  }

  /** For a motor that has been sampled. */
  shaft(port: string): Shaft {
    const known = this.#shafts[port];
    if (!known) throw new Error(`Motor ${port} was never sampled`);
    return known;
  }

  positionOf(port: string, count: number): number {
    return count - (this.#shafts[port]?.zero ?? 0);
  }

  /** The first call for a geometry begins its frame, where the robot then stands. */
  frameFor(profile: RobotProfile): Frame {
    const geometry = geometryOf(profile);
    const known = this.#frames.find((one) => geometryOf(one.profile) === geometry);
    if (known) return known;
    const begun = newFrame(profile, this.services.clock.now(), this.#wasUnreadable);
    this.#frames = [begun, ...this.#frames].slice(0, MOST_FRAMES);
    this.#saveSoon();
    return begun;
  }

  observe(readings: readonly { port: string; count: number; epoch: string }[]): void {
    const turned = new Map<string, number>();
    for (const { port, count, epoch } of readings) {
      const known = this.#shafts[port];
      if (known?.epoch === epoch && known.count === count) continue;
      if (known?.epoch === epoch) {
        turned.set(port, count - known.count);
        this.#follow(port, Object.assign(known, { count }));
      } else {
        this.#shafts[port] = { count, epoch };
        if (known) this.#losePoses(port);
      }
      this.#saveSoon();
    }
    if (turned.size > 0) for (const one of this.#frames) advance(one, turned);
  }

  /** For every caller. The one that asks for this knows of it. */
  resetPose(by: Client): void {
    this.#frames = this.#frames.map(({ profile }) => newFrame(profile, this.services.clock.now()));
    this.#wasUnreadable = false;
    by.remember(this.file, null);
    this.#saveSoon();
  }

  noteTold(client: Client, { id }: Frame): void {
    if (client.memory[this.file] !== id) client.remember(this.file, id);
  }

  wasTold({ memory }: Client): boolean {
    return Boolean(memory[this.file]);
  }

  /** Whether the client was last told a pose from another origin. */
  isMisled({ memory }: Client, { id }: Frame): boolean {
    return (memory[this.file] ?? id) !== id;
  }

  /** It never fails: all that a missing file costs is the pose and the joints' homes, which the next hub then reports. */
  async save(): Promise<void> {
    if (!this.#cancelSave) return;
    this.#cancelSave();
    this.#cancelSave = undefined;
    const { clock, store } = this.services;
    const frames = this.#frames.map((one) => ({
      ...one,
      originAt: Math.round(Date.now() - (clock.now() - one.originAt)),
    }));
    await writeDocument(store, this.file, FORMAT, { shafts: this.#shafts, frames }).catch(() => {});
  }

  /** Changes what is known of a motor, and stores that. */
  mark(port: string, marks: Pick<Shaft, 'zero' | 'joint' | 'searchedFrom'>): Promise<void> {
    Object.assign(this.shaft(port), marks);
    this.#saveSoon();
    return this.save();
  }

  #follow(port: string, { count, joint: place }: Shaft): void {
    const joint = place && this.memory.isReadable ? jointOn(this.memory, port) : undefined;
    if (place && joint) place.follower = clamp(place.follower, count - playOf(joint), count + playOf(joint));
  }

  #losePoses(port: string): void {
    const now = this.services.clock.now();
    this.#frames = this.#frames.map((one) => (wheelPorts(one.profile).includes(port) ? afterLoss(one, now) : one));
  }

  #saveSoon(): void {
    this.#cancelSave ??= this.services.clock.after(SAVE_AFTER_MS, () => void this.save());
  }
}
