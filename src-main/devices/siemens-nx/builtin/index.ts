import * as z from 'zod';
import type { Orientation } from '#shared/devices/siemens-nx/geometry';
import type { BuiltinToolName } from '#shared/devices/siemens-nx/offer';
import { siemensNxTools } from '#shared/devices/siemens-nx/tools';
import { formatError } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { HubServices } from '#main/hub/device';
import { readDocument, writeDocument } from '#main/platform/document';
import { Mutex } from '#main/platform/mutex';
import { resolveFileArgument } from '../workspace';
import { assemblyHandlers } from './assembly-handlers';
import { toBase64, type Context, type Handlers } from './context';
import { fileHandlers } from './file-handlers';
import { Kernel } from './kernel';
import { queryHandlers } from './query-handlers';
import { keptSessionSchema, ModellingSession } from './session';
import { sketchHandlers } from './sketch-handlers';
import { solidHandlers } from './solid-handlers';

const HANDLERS: Handlers = {
  ...fileHandlers,
  ...sketchHandlers,
  ...solidHandlers,
  ...queryHandlers,
  ...assemblyHandlers,
};
const POSTER = { width: 900, height: 620, isClear: true };
const KEPT_FILE = 'siemens-nx-open-parts.json';
const KEPT_FORMAT = {
  version: 1,
  schema: z.object({ workspaces: z.record(z.string(), keptSessionSchema) }),
  mayBeBlank: true,
};

/** The NX tools without NX. Parts live here as data, and only solids need the kernel's thread. */
export class BuiltinBackend {
  readonly #kernel: Kernel;
  readonly #turns = new Mutex();
  #sessions: Map<string, ModellingSession> | undefined;

  constructor(private readonly services: Pick<HubServices, 'clock' | 'store'>) {
    this.#kernel = new Kernel(services.clock);
  }

  run(tool: BuiltinToolName, given: object, workspace: string | undefined, signal: AbortSignal): Promise<ToolResult> {
    return this.#inTurn(workspace, signal, async (context) => {
      const args = await resolveFileArgument(tool, { ...given }, workspace);
      const result = await HANDLERS[tool](args as never, context);
      return siemensNxTools[tool].output.parse({ status: 'success', ...result });
    });
  }

  /** The work part, large, for the window. */
  poster(workspace: string | undefined, orientation: Orientation, signal: AbortSignal): Promise<string> {
    return this.#inTurn(workspace, signal, async ({ session, ask }) =>
      toBase64(await ask('picture', session.work.model, orientation, POSTER)),
    );
  }

  /** Unsaved work outlasts the hub. */
  close(handOver: boolean): Promise<void> {
    return this.#turns.run(async () => {
      this.#kernel.end();
      if (!this.#sessions) return;
      const kept = [...this.#sessions]
        .map(([workspace, session]) => [workspace, session.toKeep(handOver)] as const)
        .filter(([, { parts }]) => parts.length > 0);
      if (kept.length === 0) return;
      // A full disk must not cut short the closing of devices that have motors.
      await writeDocument(this.services.store, KEPT_FILE, KEPT_FORMAT, { workspaces: Object.fromEntries(kept) }).catch(
        (error: unknown) => console.error(formatError(error)),
      );
    });
  }

  async #restore(): Promise<Map<string, ModellingSession>> {
    const kept = await readDocument(this.services.store, KEPT_FILE, KEPT_FORMAT);
    // After a crash it would bring back a state older than what was saved since.
    await this.services.store.remove(KEPT_FILE);
    return new Map(
      Object.entries(kept?.workspaces ?? {}).map(([workspace, parts]) => [workspace, new ModellingSession(parts)]),
    );
  }

  #inTurn<T>(folder: string | undefined, signal: AbortSignal, work: (context: Context) => Promise<T>): Promise<T> {
    return this.#turns.run(async () => {
      signal.throwIfAborted();
      const workspace = folder ?? '';
      const sessions = (this.#sessions ??= await this.#restore());
      const session = sessions.get(workspace) ?? new ModellingSession();
      sessions.set(workspace, session);
      return work({ session, workspace, ask: this.#kernel.asker(signal) });
    });
  }
}
