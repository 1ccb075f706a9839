/** What a person types for a robot: a team number, or an address with or without a port. */
export function parseTarget(typed: string): { team_number: number } | { server_ip: string; server_port?: number } {
  const text = typed.trim();
  if (/^\d+$/.test(text)) return { team_number: Number(text) };
  const [, bracketed, plain, port] = /^(?:\[(.+)\]|([^:]+))(?::(\d+))?$/.exec(text) ?? [];
  return { server_ip: bracketed ?? plain ?? text, ...(port && { server_port: Number(port) }) };
}
