// What passes between the Python thread and the threads around it.
import type { MessagePort } from 'node:worker_threads';
import type { Problem } from '#shared/behaviors/language';

/** The cells of the memory that they share. Python blocks in a robot call, so messages alone cannot wake it. */
export const Signal = { interrupt: 0, wake: 1, stop: 2, cells: 3 } as const;

export type InterpreterRequest = { kind: 'check'; source: string } | { kind: 'run'; source: string; port: MessagePort };

export interface CheckResult {
  problems: Problem[];
  hasMore: boolean;
  methods: string[];
}

export interface InterpreterReply {
  check?: CheckResult;
  /** WebAssembly memory never shrinks, so an interpreter that has grown large is replaced. */
  isWorn: boolean;
}

export interface ScriptEnd {
  result?: unknown;
  isResultCut?: boolean;
  error?: string;
  line?: number;
}

/** From a running script, over its own port. A call is answered with a JSON text. */
export type ScriptMessage =
  | { kind: 'call'; method: string; json: string; line: number }
  | { kind: 'print'; text: string; isCut: boolean }
  | { kind: 'end'; end: ScriptEnd };

export function wake(signals: Int32Array): void {
  Atomics.store(signals, Signal.wake, 1);
  Atomics.notify(signals, Signal.wake);
}
