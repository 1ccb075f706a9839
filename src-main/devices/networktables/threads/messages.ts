// Between the hub's thread and the two kinds of worker.
import type { ErrorData } from '#shared/errors';
import type { ToolResult } from '#shared/tools/definition';
import type { LateProblem } from '../live/caller';
import type { LiveCall, Snapshot } from '../live/service';

export const WORKER_BUNDLE = 'nt-worker.cjs';

/** A worker that is given one of these answers it and ends. Any other serves the live tools. */
export interface OfflineJob {
  tool: string;
  args: object;
}

export type Reply = { result: ToolResult } | { error: ErrorData };

export type ToLive =
  | { type: 'call'; id: number; call: LiveCall }
  | { type: 'abort'; id: number; reason: ErrorData }
  | { type: 'release'; callerId: number }
  | { type: 'chart'; channels: string[] }
  | { type: 'close' };

export type FromLive =
  | { type: 'reply'; id: number; reply: Reply }
  /** The end of a recording that the call started, and whether it went badly. */
  | { type: 'ended'; id: number; problem?: LateProblem }
  | { type: 'snapshot'; snapshot: Snapshot };
