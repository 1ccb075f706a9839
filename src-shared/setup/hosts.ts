// What may be asked about LLM hosts, and the answers. All of it is plain JSON.
import * as z from 'zod';

export const HOST_IDS = ['claude-desktop', 'claude-code', 'codex', 'cursor', 'vscode', 'opencode', 'gemini'] as const;
export type HostId = (typeof HOST_IDS)[number];

export const SNIPPET_IDS = [...HOST_IDS, 'chatgpt', 'other'] as const;
export type SnippetId = (typeof SNIPPET_IDS)[number];

/** `file` replaces the host's usual file: a project's own, or one of several candidates. */
const target = z.strictObject({ host: z.enum(HOST_IDS), file: z.string().trim().min(1).max(4096).optional() });
export type HostTarget = z.output<typeof target>;

/** An option that is left out stays as the entry has it. */
const serverOptions = z.strictObject({
  toolsets: z.string().max(200).optional(),
  connection: z.string().max(300).optional(),
});
export type ServerOptions = z.output<typeof serverOptions>;

export const HOST_REQUESTS = {
  list: z.strictObject({}),
  plan: target.extend({ ...serverOptions.shape, action: z.enum(['add', 'remove']) }),
  add: target.extend(serverOptions.shape),
  remove: target,
  verify: target,
  snippet: serverOptions.extend({ host: z.enum(SNIPPET_IDS) }),
};
export type HostMethod = keyof typeof HOST_REQUESTS;
export type HostParams<Method extends HostMethod> = z.output<(typeof HOST_REQUESTS)[Method]>;

/** How a host starts a server. */
export interface Launch {
  command: string;
  args: string[];
  env: Record<string, string>;
  cwd?: string;
}

export type HostState =
  | 'not-registered'
  | 'registered'
  /** Adding would change the entry: it starts another copy, is switched off, or lacks a setting. */
  | 'outdated'
  | 'python'
  /** The entry reaches a server by URL, and is left as it is. */
  | 'remote'
  | 'broken'
  | 'several-files';

export interface HostStatus {
  host: HostId;
  name: string;
  /** Whether the host has ever run for this user. */
  found: boolean;
  state: HostState;
  /** Absent while there are several `candidates`. */
  file?: string;
  candidates: string[];
  /** The entry's toolsets, if it names any. */
  toolsets?: string;
  /** Whether the host limits the number of tools, so that nxt-core is worth offering. */
  capsTools: boolean;
  /** Line and column count from 1. */
  problem?: { message: string; line?: number; column?: number };
  notes: string[];
}

export interface HostChange {
  host: HostId;
  file: string;
  changed: boolean;
  /** A unified diff, empty when nothing changes. */
  diff: string;
  notes: string[];
  /** These two come with a change that was written. A new file has no backup. */
  backup?: string;
  next?: string;
}

export type Handshake =
  | { ok: true; server: string; version: string; toolCount: number; milliseconds: number }
  | { ok: false; problem: string };

/** The variables that the server was started with are left out, since they may hold secrets. */
export type HostVerification = { host: HostId; file: string; command: string; args: string[] } & Handshake;

export interface Snippet {
  host: SnippetId;
  language: 'json' | 'toml' | 'text';
  text: string;
  instructions: string;
}

export interface HostResults {
  list: HostStatus[];
  plan: HostChange;
  add: HostChange;
  remove: HostChange;
  verify: HostVerification;
  snippet: Snippet;
}
