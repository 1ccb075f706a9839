/** For a host as a URL writes it, with IPv6 in brackets. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|\[::1\])$/i.test(host);
}

/** Reads `tcp://host:port`. */
export function parseTcp(text: string): { kind: 'tcp'; host: string; port: number } | undefined {
  const [, host, port] = /^tcp:\s*\/\/([\w.-]+|\[[\da-f:]+\]):(\d{1,5})\/?$/.exec(text.trim().toLowerCase()) ?? [];
  return host && Number(port) >= 1 && Number(port) <= 65535 ? { kind: 'tcp', host, port: Number(port) } : undefined;
}
