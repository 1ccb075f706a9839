import type { ErrorData } from '#shared/errors';
import type { Bridge, IpcMethod, IpcParams, IpcResults } from '#shared/ipc';
import type { ToolInput, ToolName, ToolOutput } from '#shared/tools/catalog';
import { showFailure, showMessage } from './messages';

declare global {
  interface Window {
    robot: Bridge;
  }
}

export type CallOptions = Omit<IpcParams<'call'>, 'tool' | 'args'>;
export type ToolReply<Name extends ToolName> = { result?: ToolOutput<Name>; error?: ErrorData };

/** For the page's own polling, typing and dragging, which would drown the activity log. */
export const ROUTINE: CallOptions = { isRoutine: true };

/** A failure is shown to the person, and gives undefined. */
export async function request<Method extends IpcMethod>(
  method: Method,
  params: IpcParams<Method>,
): Promise<IpcResults[Method] | undefined> {
  const reply = await window.robot.request(method, params);
  if ('result' in reply) return reply.result;
  showFailure(reply.error);
  return undefined;
}

export async function callTool<Name extends ToolName>(
  tool: Name,
  args: ToolInput<Name>,
  options?: CallOptions,
): Promise<ToolOutput<Name> | undefined> {
  return (await request('call', { tool, args, ...options })) as ToolOutput<Name> | undefined;
}

/** As `callTool`, for a caller that shows the failure itself. */
export async function tryTool<Name extends ToolName>(
  tool: Name,
  args: ToolInput<Name>,
  options?: CallOptions,
): Promise<ToolReply<Name>> {
  return (await window.robot.request('call', { tool, args, ...options })) as ToolReply<Name>;
}

/** Into the Downloads folder. */
export async function saveFile(name: string, bytes: Uint8Array<ArrayBuffer>): Promise<void> {
  const saved = await request('saveFile', { name, bytes });
  if (saved) showMessage({ kind: 'saved', text: `Saved as ${saved.path}` });
}

export async function copy(text: string): Promise<void> {
  if ((await request('copy', { text })) !== undefined) showMessage({ kind: 'done', text: 'Copied.' });
}
