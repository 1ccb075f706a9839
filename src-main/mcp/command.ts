import { Command, InvalidArgumentError, Option } from 'commander';
import { LISTING } from '#shared/catalog/listing';
import { formatError } from '#shared/errors';
import { VERSION } from '#shared/product';
import { chosenTools } from '#main/client/chosen-tools';
import { serveStdio } from './stdio';

const TRANSPORTS = ['stdio', 'streamable-http'] as const;
type TransportName = (typeof TRANSPORTS)[number];

interface Flags {
  transport: TransportName;
  host: string;
  port: number;
  path: string;
  toolsets?: string;
  ignoreSigint?: boolean;
}

function parsePort(text: string): number {
  if (/^\d{1,5}$/.test(text.trim()) && Number(text) <= 65535) return Number(text);
  throw new InvalidArgumentError('Give a number from 0 to 65535.');
}

async function serve({ transport, toolsets, path, ignoreSigint, ...address }: Flags): Promise<void> {
  // A terminal's Ctrl-C also reaches the chat's server, which must live to confirm the stop.
  if (ignoreSigint) process.on('SIGINT', () => {});
  const tools = await chosenTools(toolsets);
  if (transport === 'stdio') return serveStdio(tools);
  const { serveHttp } = await import('./http');
  const { url } = await serveHttp({ ...address, path: path.startsWith('/') ? path : `/${path}`, tools });
  console.error(`MCP over HTTP at ${url}`);
  // Only the app starts this with a channel, and its server must not outlive it.
  process.on('disconnect', () => process.exit(0));
  process.send?.(url);
}

/** For the executables that serve one toolset over stdio, once they have turned their own flags into variables. */
export function serveToolset(toolset: string): void {
  chosenTools(toolset).then(serveStdio).catch(fail);
}

function fail(error: unknown): never {
  console.error(formatError(error));
  process.exit(1);
}

/** The command line of the three general MCP executables. */
export function runMcpCommand(name: string, fixedTransport?: TransportName): void {
  // Host config files often hold variables that were left blank.
  for (const [key, value] of Object.entries(process.env))
    if (key.startsWith('NXT_MCP_') && !value?.trim()) delete process.env[key];
  const command = new Command(name).description('The MCP server of Robot NXT Control.').version(VERSION);
  const transport = new Option('--transport <name>')
    .choices(fixedTransport ? [fixedTransport] : TRANSPORTS)
    .default(fixedTransport ?? 'stdio');
  command
    .addOption(fixedTransport ? transport.hideHelp() : transport.env('NXT_MCP_TRANSPORT'))
    .addOption(new Option('--host <address>', 'for HTTP').env('NXT_MCP_HOST').default('127.0.0.1'))
    .addOption(
      new Option('--port <number>', 'for HTTP; 0 picks a free one')
        .env('NXT_MCP_PORT')
        .argParser(parsePort)
        .default(8000),
    )
    .addOption(new Option('--path <path>', 'for HTTP').env('NXT_MCP_PATH').default('/mcp'))
    .addOption(
      new Option(
        '--toolsets <list>',
        `any of ${Object.keys(LISTING.toolsets).join(', ')} (default: the app's setting, else ${LISTING.defaultToolset})`,
      ).env('ROBOT_TOOLSETS'),
    )
    .addOption(new Option('--ignore-sigint').hideHelp())
    .parse(process.argv, { from: 'node' });
  serve(command.opts<Flags>()).catch(fail);
}
