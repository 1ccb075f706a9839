import { create } from 'zustand';
import type { ErrorData } from '#shared/errors';
import type { HubResults } from '#shared/hub-protocol';
import type { Bridge, IpcMethod, IpcParams } from '#shared/ipc';
import type { LiveState } from '#shared/live-state';
import type { ToolInput, ToolName, ToolOutput } from '#shared/tools/catalog';

declare global {
  interface Window {
    robot: Bridge;
  }
}

interface LiveStore {
  state?: LiveState;
  /** Why there is no state, if the hub cannot be reached. */
  offline?: ErrorData;
  /** Why the person's last request failed, until they dismiss it. */
  failure?: ErrorData;
}

export const useLive = create<LiveStore>(() => ({}));

export function followHub(): void {
  window.robot.subscribe((event) =>
    useLive.setState(
      event.type === 'live' ? { state: event.state, offline: undefined } : { state: undefined, offline: event.error },
    ),
  );
}

export function dismissFailure(): void {
  useLive.setState({ failure: undefined });
}

/** A failure is shown to the person, and gives undefined. */
export async function request<Method extends IpcMethod>(
  method: Method,
  params: IpcParams<Method>,
): Promise<HubResults[Method] | undefined> {
  const reply = await window.robot.request(method, params);
  useLive.setState({ failure: 'error' in reply ? reply.error : undefined });
  return 'result' in reply ? reply.result : undefined;
}

export async function callTool<Name extends ToolName>(
  tool: Name,
  args: ToolInput<Name>,
): Promise<ToolOutput<Name> | undefined> {
  return (await request('call', { tool, args })) as ToolOutput<Name> | undefined;
}

/** As `callTool`, for a caller that shows the failure itself. */
export async function tryTool<Name extends ToolName>(
  tool: Name,
  args: ToolInput<Name>,
): Promise<{ result?: ToolOutput<Name>; error?: ErrorData }> {
  return (await window.robot.request('call', { tool, args })) as { result?: ToolOutput<Name>; error?: ErrorData };
}
