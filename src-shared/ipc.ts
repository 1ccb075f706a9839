// The one table of what the window may ask of the main process, which validates every request against it.
import * as z from 'zod';
import type { ErrorData } from './errors';
import { HUB_REQUESTS, type HubResults } from './hub-protocol';
import type { LiveState } from './live-state';

export const IPC_REQUESTS = {
  call: HUB_REQUESTS.call,
  stop: HUB_REQUESTS.stop,
  release: HUB_REQUESTS.release,
  limits: HUB_REQUESTS.limits,
  choose: HUB_REQUESTS.choose,
};
export type IpcMethod = keyof typeof IPC_REQUESTS;
export type IpcParams<Method extends IpcMethod> = z.output<(typeof IPC_REQUESTS)[Method]>;

/** Electron strips the code from a thrown error, so failures travel as values. */
export type IpcReply<Method extends IpcMethod> = { result: HubResults[Method] } | { error: ErrorData };

export type IpcEvent =
  | { type: 'live'; state: LiveState }
  /** The hub cannot be reached, so what was shown is out of date. */
  | { type: 'offline'; error: ErrorData };

/** What the preload script puts on `window.robot`. */
export interface Bridge {
  request<Method extends IpcMethod>(method: Method, params: IpcParams<Method>): Promise<IpcReply<Method>>;
  subscribe(listener: (event: IpcEvent) => void): void;
}
