import type { Method } from '#shared/behaviors/methods';
import type { RobotName } from '#shared/behaviors/robots';
import { deviceOf, MAIN_DEVICE, MANIFESTS, type DeviceName, type ToolName } from '#shared/catalog';
import { RobotError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { Actor, HubServices, RobotHandle, Starter } from '#main/hub/device';
import { robotsOf } from '#main/hub/offered-robots';
import { secondsSince } from '#main/platform/clock';
import { isForChosenRobot, refusalOf } from './rights';

/** The devices that one script uses, each tied to it from its first call. To the hub the script is one more client. */
export class ScriptDevices {
  readonly handles = new Map<DeviceName, RobotHandle>();
  /** Aborted, with a note, by a stop that concerns the script or by a lost link. */
  readonly stopper = new AbortController();
  /** By device, whether it is simulated. */
  readonly #used = new Map<DeviceName, boolean>();
  readonly #actor: Actor;
  #hasLeft = false;
  /** Of the first run that ended by itself, of which the script gets no error. */
  #lateEnding: string | undefined;
  readonly #startedAt: number;

  /** `assertFree` throws if another script has that robot. */
  constructor(
    private readonly services: HubServices,
    private readonly starter: Starter,
    name: string,
    private readonly robot: RobotName,
    private readonly assertFree: (device: DeviceName, handle: RobotHandle) => void = () => {},
  ) {
    this.#startedAt = services.clock.now();
    this.#actor = services.createActor(name, starter.client.env, starter.client);
  }

  /** Whether all that it has used is. */
  get isSimulated(): boolean {
    return this.#used.size > 0 && [...this.#used.values()].every(Boolean);
  }

  /** What its outcome must not hide. */
  get notes(): string[] {
    const labels = [...this.#used].flatMap(([device, isSimulated]) => (isSimulated ? MANIFESTS[device].label : []));
    const isMixed = labels.length > 0 && !this.isSimulated;
    return [this.#lateEnding ?? [], isMixed ? `Simulated, unlike the rest: ${labels.join(', ')}.` : []].flat();
  }

  /** So that a missing or busy robot refuses the run before its first line. */
  async prepareFor(methods: readonly Method[]): Promise<void> {
    const usesOthers = methods.some(({ device }) => device && device !== 'logs');
    const isOffered = robotsOf(this.starter.client).includes(this.robot);
    if (isOffered && (methods.some(isForChosenRobot) || !usesOthers)) await this.#attach(this.robot);
  }

  /** One of the main robot's tools, on the robot of this run. */
  async callRobot(tool: ToolName, args: Record<string, unknown>): Promise<ToolResult> {
    if (this.robot === MAIN_DEVICE) return this.call(tool, args);
    const standIn = (await this.#attach(this.robot))?.standIns?.[tool];
    if (standIn) return standIn(args, (name, values) => this.call(name, values));
    const { label } = MANIFESTS[this.robot];
    throw new RobotError('UNKNOWN_TOOL', `The ${label} has no ${tool}. The behavior API lists its own methods.`);
  }

  async call(tool: ToolName, args: object): Promise<ToolResult> {
    const refusal = refusalOf(this.starter.client, tool);
    if (refusal) throw new RobotError('ACCESS_DENIED', refusal);
    const device = deviceOf(tool);
    if (!this.handles.has(device)) await this.#attach(device);
    this.#assertPresent();
    const result = await this.#actor.call(tool, args, (outcome, note) => this.#noteEnding(tool, outcome, note));
    if (!this.handles.has(device) && result.connected) this.#used.set(device, result.simulated === true);
    return result;
  }

  /** Its motors are told to stop before this returns its promise, which settles once they have. */
  async leave(): Promise<void> {
    this.#hasLeft = true;
    this.#actor.leave();
    const handles = [...this.handles.values()];
    await Promise.allSettled(handles.map(async (handle) => handle.untilAtRest?.()));
    for (const handle of handles) handle.release();
  }

  async #attach(device: DeviceName): Promise<RobotHandle | undefined> {
    const known = this.handles.get(device);
    const handle = known ?? (await (await this.services.device(device)).attach?.(this.starter, this.#actor.client));
    if (known || !handle) return handle;
    try {
      this.#assertPresent();
      this.assertFree(device, handle);
    } catch (error) {
      handle.release();
      throw error;
    }
    this.handles.set(device, handle);
    this.#used.set(device, handle.isSimulated);
    const { stopped } = handle;
    const stop = (): void => this.stopper.abort(stopped.reason);
    if (stopped.aborted) stop();
    else stopped.addEventListener('abort', stop);
    return handle;
  }

  #noteEnding(tool: ToolName, outcome: string, note = ''): void {
    const seconds = secondsSince(this.services.clock, this.#startedAt).toFixed(1);
    if (outcome !== 'stopped')
      this.#lateEnding ??= `At about ${seconds} s, what ${tool} had started ended as ${outcome}. ${note}`.trim();
  }

  #assertPresent(): void {
    if (this.#hasLeft || this.stopper.signal.aborted) throw new RobotError('CANCELLED', 'The run has ended.');
  }
}
