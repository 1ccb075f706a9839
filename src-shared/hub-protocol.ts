// What the hub and its clients say to each other, one JSON object per line.
// `hello`, `stop`, `status`, `retire` and `shutdown` must stay the same in every version, so that any client can
// stop the robot and replace an old hub.
import * as z from 'zod';
import type { ErrorData } from './errors';
import type { LiveState } from './live-state';
import { limitsSchema, settingFields, type Limits } from './settings';
import type { ToolResult } from './tools/definition';

export const HUB_PROTOCOL = 1;

/** In characters of JSON. The largest argument of any tool is a tenth of it. */
export const LONGEST_REQUEST = 2 ** 20;

export type HubKind = 'desktop' | 'windowless';

/** What the hub knows of one client. The client keeps it, so that it outlives a hub. */
const clientMemory = z.record(z.string(), z.unknown());
export type ClientMemory = z.output<typeof clientMemory>;

const identity = z.object({
  name: z.string().max(200),
  role: z.enum(['host', 'person']),
  /** The client's device variables, such as NXT_CONNECTION. */
  env: z.record(z.string(), z.string()),
  memory: clientMemory,
});
export type ClientIdentity = z.output<typeof identity>;

const nothing = z.object({});

export const HUB_REQUESTS = {
  hello: identity.extend({ token: z.string() }),
  call: z.object({ tool: z.string(), args: z.unknown().optional() }),
  cancel: z.object({ id: z.number() }),
  stop: nothing,
  release: nothing,
  limits: limitsSchema.partial(),
  choose: z.object({ connection: settingFields.connection }),
  watch: nothing,
  status: nothing,
  retire: nothing,
  shutdown: nothing,
};
export type HubMethod = keyof typeof HUB_REQUESTS;
export type HubParams<Method extends HubMethod> = z.output<(typeof HUB_REQUESTS)[Method]>;

export interface HubStatus {
  pid: number;
  kind: HubKind;
  version: string;
  protocol: number;
  latched: boolean;
  busy: boolean;
  residentBytes: number;
  clients: string[];
}

export interface StopReport {
  /** What was stopped and confirmed. */
  stopped: string[];
  /** What may still be moving, and why. */
  problems: string[];
}

export interface HubResults {
  hello: HubStatus;
  call: ToolResult;
  cancel: null;
  stop: StopReport;
  release: null;
  limits: Limits;
  choose: null;
  watch: null;
  status: HubStatus;
  retire: null;
  shutdown: null;
}

export interface Progress {
  seconds: number;
  message: string;
}

export type HubMessage =
  | { type: 'result'; id: number; result: unknown }
  | { type: 'error'; id: number; error: ErrorData }
  | { type: 'progress'; id: number; progress: Progress }
  | { type: 'memory'; memory: ClientMemory }
  | { type: 'live'; state: LiveState }
  /** Requests with a higher id were never started, so they are safe to send to the next hub. */
  | { type: 'retiring'; lastStartedId: number };
