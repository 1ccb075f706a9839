import { CALLER_CANCELLED, quote, RobotError, toErrorData } from '#shared/errors';
import type { Progress } from '#shared/hub-protocol';
import { parseArguments } from '#shared/tools/arguments';
import type { DeviceName, ToolName } from '#shared/tools/catalog';
import { CORE_TOOLS } from '#shared/tools/core';
import type { ToolDefinition, ToolResult } from '#shared/tools/definition';
import { secondsSince } from '#main/platform/clock';
import type { Activity } from './activity';
import type { Client, Device, HubServices } from './device';

const PROGRESS_EVERY_MS = 500;
const MOST_CALLS_PER_CLIENT = 256;
const READ_ONLY_ADVICE = 'The person has made hosts read-only, so only reading and stopping work. Ask the person.';

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Keeps a call of the person's out of the activity log. */
  isRoutine?: boolean;
}

export interface RunningCall {
  client: Client;
  tool: ToolDefinition;
  controller: AbortController;
}

export const cancelled = (why: string): RobotError => new RobotError('CANCELLED', why);

function findTool(
  byDevice: Partial<Record<DeviceName, Record<string, ToolDefinition>>>,
  name: string,
): { device: DeviceName; tool: ToolDefinition } | undefined {
  const [device, tools] = Object.entries(byDevice).find(([, known]) => Object.hasOwn(known, name)) ?? [];
  const tool = tools?.[name];
  return tool && { device: device as DeviceName, tool };
}

/** The one way in for every caller: validate, check the safety rules, run with a signal, record. */
export class Dispatcher {
  readonly #running = new Set<RunningCall>();
  #order = 0;

  constructor(
    private readonly services: HubServices,
    private readonly activity: Activity,
    private readonly deviceNamed: (name: DeviceName, tool: ToolDefinition) => Promise<Device>,
  ) {}

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  abort(isAffected: (call: RunningCall) => boolean, why: string): void {
    for (const call of this.#running) if (isAffected(call)) call.controller.abort(cancelled(why));
  }

  async call(client: Client, name: string, rawArgs: unknown, options: CallOptions = {}): Promise<ToolResult> {
    const isRoutine = options.isRoutine && client.role === 'person';
    const record = isRoutine ? undefined : this.activity.begin(client.name, name, rawArgs);
    try {
      const result = await this.#run(client, name, rawArgs, options);
      const { ok, reason, state, note, error } = result;
      // Some toolsets give their failures as results. A job's `error`, beside its `state`, is not the call's.
      if (typeof error === 'string' && state === undefined) record?.('failed', error);
      else record?.(ok === false ? String(reason ?? state) : 'ok', typeof note === 'string' ? note : undefined);
      return result;
    } catch (error) {
      const { code, message } = toErrorData(error);
      record?.(code, message);
      throw error;
    }
  }

  async #run(client: Client, name: string, rawArgs: unknown, { signal, onProgress }: CallOptions): Promise<ToolResult> {
    const found = findTool(CORE_TOOLS, name) ?? findTool((await import('#shared/tools/catalog')).DEVICE_TOOLS, name);
    if (!found || (found.tool.isPersonOnly && client.role !== 'person'))
      throw new RobotError('UNKNOWN_TOOL', `There is no tool ${quote(name)}. Use a name from the tool list.`);
    const { tool } = found;
    const args = parseArguments(name, tool, rawArgs);
    if (tool.effect === 'motion') this.services.assertReleased();
    if (tool.effect !== 'stop') this.#assertRoomFor(client);

    const { clock } = this.services;
    const running = { client, tool, controller: new AbortController() };
    const cancel = (): void => running.controller.abort(cancelled(CALLER_CANCELLED));
    const start = clock.now();
    let progress: { describe: () => string; share?: number } = { describe: () => tool.title };
    const report = (): void => {
      onProgress?.({ seconds: secondsSince(clock, start), message: progress.describe(), share: progress.share });
      stopReporting = clock.after(PROGRESS_EVERY_MS, report);
    };
    let stopReporting = clock.after(PROGRESS_EVERY_MS, report);
    if (signal?.aborted) cancel();
    signal?.addEventListener('abort', cancel);
    this.#running.add(running);
    try {
      const call = {
        client,
        tool: name as ToolName,
        effect: tool.effect,
        order: ++this.#order,
        signal: running.controller.signal,
        describeProgress: (describe: () => string, share?: number): void => void (progress = { describe, share }),
      };
      const device = await this.deviceNamed(found.device, tool);
      const onlyObserves = tool.effect === 'read' || tool.effect === 'stop' || tool.onlyObserves?.(args);
      if (!onlyObserves && this.services.isReadOnly(client)) {
        // If a damaged file is the cause, this throws with its name.
        this.services.settings();
        throw new RobotError('READ_ONLY', READ_ONLY_ADVICE);
      }
      return await device.run(call, args);
    } finally {
      stopReporting();
      signal?.removeEventListener('abort', cancel);
      this.#running.delete(running);
    }
  }

  #assertRoomFor(client: Client): void {
    if ([...this.#running].filter((call) => call.client === client).length < MOST_CALLS_PER_CLIENT) return;
    throw new RobotError(
      'LIMIT_REACHED',
      `This client has ${MOST_CALLS_PER_CLIENT} calls under way. Wait for some to end.`,
    );
  }
}
