// Motion that ends unless this page keeps answering and keeps the focus.
import type { ToolInput, ToolName } from '#shared/catalog';
import { LEASH } from '#shared/ipc';
import type { Failure } from '../live/failure';
import { showFailure, showMessage } from '../live/messages';
import { tryTool, type ToolReply } from '../live/requests';
import { explainReason } from '../wording/endings';

export type JogTool = 'jog' | 'ev3_jog';

const underWay = new Set<string>();
let heartbeat: number | undefined;

export interface Leashed<Name extends ToolName> {
  ended: Promise<ToolReply<Name>>;
  cancel: () => void;
}

export function callLeashed<Name extends ToolName>(tool: Name, args: ToolInput<Name>): Leashed<Name> {
  const id = crypto.randomUUID();
  const reply = tryTool(tool, args, { id, isLeashed: true });
  if (underWay.size === 0) heartbeat = window.setInterval(() => void window.robot.request('beat', {}), LEASH.beatMs);
  underWay.add(id);
  return {
    ended: reply.finally(() => {
      underWay.delete(id);
      if (underWay.size === 0) clearInterval(heartbeat);
    }),
    cancel: () => void (underWay.has(id) && window.robot.request('cancel', { id })),
  };
}

export function cancelLeashed(): void {
  for (const id of underWay) void window.robot.request('cancel', { id });
}

export interface JogResult {
  result?: { ok: boolean; reason?: string; note?: string };
  error?: Failure;
}

/** Says why a motion did not do what the person asked. One that was stopped needs no word. */
export function explainEnding({ result, error }: JogResult): void {
  if (error && error.code !== 'STOP_LATCHED') showFailure(error);
  if (result?.ok === false && result.reason !== 'stopped')
    showMessage({
      kind: 'warning',
      text: explainReason(result.reason) ?? result.note ?? `The motion ended early: ${result.reason}.`,
    });
}
