import { isIP } from 'node:net';
import { NT_DEMO, NT_LOOPBACK } from '#shared/devices/networktables/view';
import { invalidArgument, quote } from '#shared/errors';

export type Target =
  | { kind: 'server'; server_ip: string; server_port: number }
  | { kind: 'team'; team_number: number; server_port: number }
  | { kind: 'demo' };

export interface Address {
  host: string;
  port: number;
}

export interface TargetChoice {
  server_ip: string;
  server_port: number;
  team_number?: number;
  identity: string;
}

export function resolveTarget({ server_ip, server_port, team_number, identity }: TargetChoice): Target {
  const host = server_ip.trim().toLowerCase();
  if (identity === '' || identity.includes('@'))
    throw invalidArgument(
      `The identity ${quote(identity)} is empty or has an @, which the server reserves. Use another.`,
    );
  if (team_number !== undefined && host !== NT_LOOPBACK)
    throw invalidArgument('The target is ambiguous: both team_number and server_ip were given. Pass exactly one.');
  if (team_number !== undefined) return { kind: 'team', team_number, server_port };
  if (host === NT_DEMO) return { kind: 'demo' };
  if (!isIP(host) && !(/^[\w.-]+$/.test(host) && /[a-z]/.test(host)))
    throw invalidArgument(
      `${quote(server_ip)} is not an IP address or a host name. Give a port or a team number by itself.`,
    );
  return { kind: 'server', server_ip: host, server_port };
}

/** Where a team's roboRIO or SystemCore can be: by radio, by USB, by its own Wi-Fi and by name. */
export function teamHosts(team: number, platform: NodeJS.Platform): string[] {
  return [
    `10.${Math.floor(team / 100)}.${team % 100}.2`,
    '172.22.11.2',
    platform === 'win32' ? '172.26.0.1' : '172.27.0.1',
    '172.30.0.1',
    ...['local', 'lan', 'frc-field.local'].map((domain) => `roboRIO-${team}-FRC.${domain}`),
  ];
}

export function addressesOf(target: Exclude<Target, { kind: 'demo' }>): Address[] {
  const hosts = target.kind === 'team' ? teamHosts(target.team_number, process.platform) : [target.server_ip];
  return hosts.map((host) => ({ host, port: target.server_port }));
}

export function formatAddress({ host, port }: Address): string {
  return `${isIP(host) === 6 ? `[${host}]` : host}:${port}`;
}

export function describeTarget(target: Target): string {
  if (target.kind === 'demo') return 'the demo robot';
  return target.kind === 'team'
    ? `team ${target.team_number}`
    : formatAddress({ host: target.server_ip, port: target.server_port });
}

export function routingHint(target: Target): string {
  return target.kind === 'server' && /^(127\.|localhost$|::1$)/.test(target.server_ip)
    ? 'Start the robot simulator first, and check its port.'
    : "Check that the robot is on and that this computer is on its network. With a second adapter for the internet, the robot's addresses must be routed through the robot's adapter.";
}
