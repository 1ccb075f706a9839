// The client's side of MCP, in plain types, so that the chat needs nothing of the SDK.
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import { CallToolResultSchema, ListToolsResultSchema } from '@modelcontextprotocol/sdk/types.js';
import type { CallToolResult, ContentBlock, Tool } from '@modelcontextprotocol/sdk/types.js';
import { messageOf } from '#shared/errors';
import { VERSION } from '#shared/product';
import { realClock, within } from '#main/platform/clock';
import { isSystemError } from '#main/platform/system-errors';

/** uv and npx may first have to install the server. */
const START_TIMEOUT_MS = 60_000;
/** Progress starts it anew, and our own server reports twice a second. */
const SILENCE_TIMEOUT_MS = 120_000;
const GOODBYE_TIMEOUT_MS = 2000;
const KEPT_STDERR_CHARACTERS = 600;
const MOST_LISTING_PAGES = 100;

export type ServerAddress =
  | { command: string; args: string[]; env: Record<string, string>; cwd?: string }
  | { url: string; headers?: Record<string, string> };

export type ServerTool = Pick<Tool, 'name' | 'description' | 'inputSchema' | 'annotations'>;

export interface CallOutcome {
  text: string;
  /** False for an error, and for a result that says `ok: false`. */
  isOk: boolean;
  /** Whether the result says that no real device was involved. */
  isSimulated?: boolean;
}

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: (message: string) => void;
}

export interface ServerConnection {
  name: string;
  instructions?: string;
  tools: ServerTool[];
  /** Never rejects: a failure is an outcome too. */
  call(tool: string, args: Record<string, unknown>, options?: CallOptions): Promise<CallOutcome>;
  close(): Promise<void>;
}

function textOf(block: ContentBlock): string {
  if (block.type === 'text') return block.text;
  if (block.type === 'resource' && 'text' in block.resource) return block.resource.text;
  return block.type === 'resource_link' ? block.uri : `[${block.type} left out: this chat carries only text]`;
}

function toOutcome({ content, structuredContent, isError }: CallToolResult): CallOutcome {
  return {
    text: content.map(textOf).join('\n') || JSON.stringify(structuredContent ?? {}),
    isOk: !isError && structuredContent?.ok !== false,
    isSimulated: structuredContent?.simulated === true,
  };
}

/** Not `client.listTools`, which compiles every output schema, and reads only one page. */
async function listTools(client: Client): Promise<ServerTool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const tools: ServerTool[] = [];
  let cursor: string | undefined;
  for (let pages = 0; pages < MOST_LISTING_PAGES; pages++) {
    const page = await client.request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema);
    tools.push(...page.tools);
    cursor = page.nextCursor;
    if (!cursor) return tools;
  }
  throw new Error(`its list of tools has over ${MOST_LISTING_PAGES} pages`);
}

/** Rejects with the cause, and with what the server printed. */
export async function connectToServer(address: ServerAddress, clientName: string): Promise<ServerConnection> {
  const client = new Client({ name: clientName, version: VERSION });
  const transport =
    'url' in address
      ? new StreamableHTTPClientTransport(new URL(address.url), { requestInit: { headers: address.headers } })
      : new StdioClientTransport({ ...address, stderr: 'pipe' });
  let stderr = '';
  if (transport instanceof StdioClientTransport)
    transport.stderr?.on('data', (chunk: Buffer) => (stderr = (stderr + String(chunk)).slice(-KEPT_STDERR_CHARACTERS)));
  const printed = (): string => (stderr.trim() ? ` It printed:\n${stderr.trim()}` : '');

  const call: ServerConnection['call'] = async (name, args, { signal, onProgress } = {}) => {
    // The SDK never removes its listener, and would later cancel calls that are long over.
    const pending = new AbortController();
    const cancel = (): void => pending.abort();
    signal?.addEventListener('abort', cancel);
    try {
      signal?.throwIfAborted();
      const request = { method: 'tools/call', params: { name, arguments: args } } as const;
      const result = await client.request(request, CallToolResultSchema, {
        signal: pending.signal,
        timeout: SILENCE_TIMEOUT_MS,
        resetTimeoutOnProgress: true,
        onprogress: ({ message }) => message && onProgress?.(message),
      });
      return toOutcome(result);
    } catch (error) {
      if (signal?.aborted)
        return { isOk: false, text: 'CANCELLED: The person interrupted it, perhaps part of the way.' };
      const text = client.transport
        ? `The call failed, and its outcome is unknown (${messageOf(error)}).`
        : `The server of this tool has ended. Leave the chat and start it again.${printed()}`;
      return { isOk: false, text };
    } finally {
      signal?.removeEventListener('abort', cancel);
    }
  };

  const close = async (): Promise<void> => {
    // Over HTTP, only this tells the server at once that its client is gone.
    if (transport instanceof StreamableHTTPClientTransport)
      await within(realClock, GOODBYE_TIMEOUT_MS, transport.terminateSession()).catch(() => {});
    await client.close();
  };

  try {
    await client.connect(transport, { timeout: START_TIMEOUT_MS });
    const tools = await listTools(client);
    return { name: client.getServerVersion()?.name ?? '', instructions: client.getInstructions(), tools, call, close };
  } catch (error) {
    await close();
    const isMissing = 'command' in address && isSystemError(error, 'ENOENT');
    const cause = isMissing
      ? `${[address.command, address.cwd].filter(Boolean).join(' or ')} was not found`
      : messageOf(error instanceof Error ? (error.cause ?? error) : error);
    throw new Error(`${cause}.${printed()}`, { cause: error });
  }
}
