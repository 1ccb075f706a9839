import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import { invalidArgument, messageOf } from '#shared/errors';
import type { ServedTool } from '#main/client/chosen-tools';
import { bracketed, createGuard, type Refusal } from './http-guard';
import { HttpSession } from './http-session';

const OWNER_TIMEOUT_MS = 60_000;
const MOST_SESSIONS = 100;

export interface HttpOptions {
  host: string;
  port: number;
  path: string;
  tools: readonly ServedTool[];
  /** After this long without a request or an open stream, a session's motors stop. */
  ownerTimeoutMs?: number;
}

function refuse(response: ServerResponse, { status, message }: Refusal): void {
  response.writeHead(status, {
    'content-type': 'application/json',
    ...(status === 401 && { 'www-authenticate': 'Bearer' }),
  });
  response.end(JSON.stringify({ jsonrpc: '2.0', id: null, error: { code: -32000, message } }));
}

/** MCP over stateful Streamable HTTP. */
export async function serveHttp(options: HttpOptions): Promise<{ url: string; server: Server }> {
  const { host, port, path, tools, ownerTimeoutMs = OWNER_TIMEOUT_MS } = options;
  const guard = createGuard(host, process.env);
  const sessions = new Map<string, HttpSession>();

  async function sessionFor({ headers, url = '' }: IncomingMessage): Promise<HttpSession | Refusal> {
    const refusal = guard(headers);
    if (refusal) return refusal;
    if (![path, `${path}/`].includes(url.split('?')[0] ?? ''))
      return { status: 404, message: `MCP is served at ${path}.` };
    const id = headers['mcp-session-id'];
    if (id !== undefined)
      return sessions.get(String(id)) ?? { status: 404, message: 'No such session. Initialize again.' };
    if (sessions.size >= MOST_SESSIONS) {
      const oldest = [...sessions.values()].find(({ isIdle }) => isIdle);
      if (!oldest) return { status: 503, message: `${MOST_SESSIONS} sessions are open. End one first.` };
      await oldest.close();
    }
    const session = new HttpSession(tools, sessions, ownerTimeoutMs);
    await session.start();
    return session;
  }

  const server = createServer({ noDelay: true }, (request, response) => {
    sessionFor(request)
      .then((found) => (found instanceof HttpSession ? found.handle(request, response) : refuse(response, found)))
      .catch((error: unknown) => response.destroy(new Error(messageOf(error))));
  });
  await once(server.listen(port, host.replaceAll(/^\[|\]$/g, '')), 'listening').catch((error: unknown) => {
    throw invalidArgument(
      `Cannot listen on ${host}:${port} (${messageOf(error)}). Choose another with --port or --host.`,
    );
  });
  const address = server.address();
  return { url: `http://${bracketed(host)}:${typeof address === 'object' ? address?.port : port}${path}`, server };
}
