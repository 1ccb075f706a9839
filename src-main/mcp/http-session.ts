import { AsyncLocalStorage } from 'node:async_hooks';
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { LONGEST_REQUEST } from '#shared/hub-protocol';
import type { ServedTool } from '#main/client/chosen-tools';
import { createMcpServer } from './server';

const delivery = new AsyncLocalStorage<AbortSignal>();

/** One host's session over HTTP, and the owner of its motion. */
export class HttpSession {
  readonly #transport: StreamableHTTPServerTransport;
  readonly #mcp: ReturnType<typeof createMcpServer>;
  #openRequests = 0;
  #silence: NodeJS.Timeout | undefined;

  /** The session is in `sessions` from its `initialize` until it is closed, the one used last at the end. */
  constructor(
    tools: readonly ServedTool[],
    private readonly sessions: Map<string, HttpSession>,
    private readonly ownerTimeoutMs: number,
  ) {
    this.#transport = new StreamableHTTPServerTransport({
      sessionIdGenerator: randomUUID,
      onsessioninitialized: (id) => void sessions.set(id, this),
      maxRequestBodySize: LONGEST_REQUEST,
    });
    this.#transport.onclose = () => void sessions.delete(this.#transport.sessionId ?? '');
    this.#mcp = createMcpServer(tools, {
      deliverySignal: () => delivery.getStore(),
      // A cancelled call gets no response, so its stream would stay open and pass for a sign of life.
      onCancelled: (id) => this.#transport.closeSSEStream(id),
    });
  }

  get isIdle(): boolean {
    return this.#openRequests === 0;
  }

  start(): Promise<void> {
    return this.#mcp.server.connect(this.#transport);
  }

  close(): Promise<void> {
    return this.#mcp.server.close();
  }

  handle(request: IncomingMessage, response: ServerResponse): Promise<void> {
    const id = this.#transport.sessionId;
    if (id && this.sessions.delete(id)) this.sessions.set(id, this);
    const dropped = new AbortController();
    clearTimeout(this.#silence);
    this.#openRequests++;
    response.on('close', () => {
      if (!response.writableFinished) dropped.abort();
      // The session itself stays valid, so that a host which was only quiet can carry on.
      if (--this.#openRequests === 0)
        this.#silence = setTimeout(() => this.#mcp.leaveHub(), this.ownerTimeoutMs).unref();
    });
    return delivery.run(dropped.signal, () => this.#transport.handleRequest(request, response));
  }
}
