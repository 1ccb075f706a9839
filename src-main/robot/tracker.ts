// All that follows from a robot's counters: its pose, its joints and its zeros. It is stored, and lasts as long as they do.
import * as z from 'zod';
import { clamp, roundTo } from '#shared/numbers';
import { advancePose } from '#shared/robot/kinematics';
import { robotProfile, type Joint, type JointState, type PoseResult, type RobotProfile } from '#shared/robot/profile';
import type { Pose } from '#shared/robot/world';
import type { Client, HubServices } from '#main/hub/device';
import { readDocument, writeDocument } from '#main/platform/document';
import { jointOn, type RobotMemory } from './memory';
import { wheelPorts, wheelsOf } from './wheels';

const ORIGIN: Pose = { x: 0, y: 0, heading: 0 };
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
});
export type Shaft = z.output<typeof shaft>;

const schema = z.object({
  shafts: z.record(z.string(), shaft),
  profile: robotProfile.optional(),
  pose: z.object({ x: z.number(), y: z.number(), heading: z.number() }),
  /** On the wall clock. */
  originAt: z.number(),
  wasLost: z.boolean(),
});
const FORMAT = { version: 1, schema };

/** Motor degrees for each of the joint's. */
export const ratioOf = ({ gear_ratio, reversed }: Joint): number => (reversed ? -gear_ratio : gear_ratio);

/** How far the motor can be ahead of its joint, or behind it. */
export const playOf = ({ gear_ratio, backlash_degrees }: Joint): number => (backlash_degrees * gear_ratio) / 2;

export class Tracker {
  pose = ORIGIN;
  /** Whether the origin is where the robot stood when its counters were lost, and not one that somebody chose. */
  wasLost = false;
  /** The clients that have been told a pose since the origin was set, and those that were told one before a loss. */
  #informed = new WeakSet<Client>();
  readonly #misled: WeakSet<Client>[] = [];
  #shafts: Record<string, Shaft> = {};
  #profile: RobotProfile | undefined;
  #originAt: number;
  #cancelSave: (() => void) | undefined;

  private constructor(
    private readonly services: Pick<HubServices, 'clock' | 'store'>,
    private readonly file: string,
    private readonly memory: RobotMemory,
  ) {
    this.#originAt = services.clock.now();
  }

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
      Object.assign(tracker, { pose: saved.pose, wasLost: saved.wasLost });
      tracker.#shafts = saved.shafts;
      tracker.#profile = saved.profile;
      tracker.#originAt -= Math.max(0, Date.now() - saved.originAt);
    } catch {
      tracker.wasLost = true;
    }
    return tracker;
  }

  get originAgeSeconds(): number {
    return Math.round((this.services.clock.now() - this.#originAt) / 1000);
  }

  get roundedPose(): PoseResult {
    const { x, y, heading } = this.pose;
    return { x_cm: roundTo(x, 1), y_cm: roundTo(y, 1), heading_degrees: roundTo(heading, 1) };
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

  /** A pose means nothing under another geometry. */
  useProfile(profile: RobotProfile): void {
    const geometry = (of: RobotProfile): string => JSON.stringify([wheelsOf(of), of.track_width_mm]);
    if (this.#profile && geometry(this.#profile) !== geometry(profile)) this.resetPose();
    this.#profile = profile;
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
        if (known && this.#profile && wheelPorts(this.#profile).includes(port)) this.#losePose();
      }
      this.#saveSoon();
    }
    if (!this.#profile || turned.size === 0) return;
    const [left = 0, right = 0] = wheelsOf(this.#profile).map(
      ({ port, degreesPerCm }) => (turned.get(port) ?? 0) / degreesPerCm,
    );
    this.pose = advancePose(this.pose, left, right, this.#profile.track_width_mm / 10);
  }

  resetPose(): void {
    this.pose = ORIGIN;
    this.wasLost = false;
    this.#originAt = this.services.clock.now();
    this.#saveSoon();
  }

  /** The client has been given the pose. With `inFull`, it has also been told of any loss. */
  noteTold(client: Client, inFull: boolean): void {
    this.#informed.add(client);
    if (inFull) for (const clients of this.#misled) clients.delete(client);
  }

  /** Whether the client still reckons in a frame that has been lost. */
  isMisled(client: Client): boolean {
    return this.#misled.some((clients) => clients.has(client));
  }

  /** It never fails: all that a missing file costs is the pose and the joints' homes, which the next hub then reports. */
  async save(): Promise<void> {
    if (!this.#cancelSave) return;
    this.#cancelSave();
    this.#cancelSave = undefined;
    const { clock, store } = this.services;
    const originAt = Math.round(Date.now() - (clock.now() - this.#originAt));
    const { pose, wasLost } = this;
    await writeDocument(store, this.file, FORMAT, {
      shafts: this.#shafts,
      profile: this.#profile,
      pose,
      originAt,
      wasLost,
    }).catch(() => {});
  }

  /** Changes what is known of a motor, and stores that. */
  mark(port: string, marks: Pick<Shaft, 'zero' | 'joint'>): Promise<void> {
    Object.assign(this.shaft(port), marks);
    this.#saveSoon();
    return this.save();
  }

  #follow(port: string, { count, joint: place }: Shaft): void {
    const joint = place && this.memory.isReadable ? jointOn(this.memory, port) : undefined;
    if (place && joint) place.follower = clamp(place.follower, count - playOf(joint), count + playOf(joint));
  }

  #losePose(): void {
    const wasAway = Object.values(this.roundedPose).some((value) => value !== 0);
    const wasLost = this.wasLost || wasAway;
    this.resetPose();
    this.wasLost = wasLost;
    if (!wasAway) return;
    this.#misled.push(this.#informed);
    this.#informed = new WeakSet();
  }

  #saveSoon(): void {
    this.#cancelSave ??= this.services.clock.after(SAVE_AFTER_MS, () => void this.save());
  }
}
