// Who may talk to the HTTP server. A web page can send requests to loopback too, under its own Host or Origin.
import type { IncomingHttpHeaders } from 'node:http';
import { isLoopback } from '#shared/addresses';
import { RobotError } from '#shared/errors';
import { isSameSecret } from '#main/platform/secrets';

export interface Refusal {
  status: number;
  message: string;
}

function hostnameOf(url: string): string {
  return URL.canParse(url) ? new URL(url).hostname : '';
}

export function bracketed(host: string): string {
  return host.includes(':') && !host.startsWith('[') ? `[${host}]` : host;
}

/** Throws if the environment does not allow binding to `bindHost`. */
export function createGuard(
  bindHost: string,
  env: NodeJS.ProcessEnv,
): (headers: IncomingHttpHeaders) => Refusal | undefined {
  const token = env.NXT_MCP_TOKEN?.trim();
  if (!isLoopback(bracketed(bindHost)) && !(token && env.NXT_MCP_ALLOW_REMOTE?.trim().toLowerCase() === 'true')) {
    throw new RobotError(
      'ACCESS_DENIED',
      `Binding to ${bindHost} would let other computers drive the robot. Use 127.0.0.1, or set both NXT_MCP_ALLOW_REMOTE=true and NXT_MCP_TOKEN.`,
    );
  }
  const named = [bracketed(bindHost), ...(env.NXT_MCP_ALLOWED_HOSTS ?? '').split(',')].map((name) =>
    hostnameOf(`http://${name.trim()}`),
  );
  const isOurs = (hostname: string): boolean => hostname !== '' && (isLoopback(hostname) || named.includes(hostname));

  return ({ host = '', origin, authorization = '' }) => {
    if (!isOurs(hostnameOf(`http://${host}`)))
      return { status: 403, message: 'This Host is not allowed. Add it to NXT_MCP_ALLOWED_HOSTS.' };
    if (origin !== undefined && !isOurs(hostnameOf(origin)))
      return { status: 403, message: 'This Origin is not allowed.' };
    if (token && !isSameSecret(/^bearer +(.*)$/i.exec(authorization)?.[1] ?? '', token)) {
      return { status: 401, message: 'Send the value of NXT_MCP_TOKEN as "Authorization: Bearer <token>".' };
    }
    return undefined;
  };
}
