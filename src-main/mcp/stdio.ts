import { Console } from 'node:console';
import type { ServedTool } from '#main/client/chosen-tools';
import { onParentExit } from '#main/platform/parent';
import { createMcpServer } from './server';
import { StdioTransport } from './stdio-transport';

/** A host gets this long to say its name, which the hub is told. In a terminal, nobody does. */
const GREETING_MS = 1000;

/** Serves the host on this process's pipes. However the process ends, the hub sees its socket close and stops its motors. */
export async function serveStdio(tools: readonly ServedTool[]): Promise<void> {
  // Standard output carries the protocol alone, whatever a library prints.
  globalThis.console = new Console(process.stderr);
  const { server, leaveHub, connectEarly } = createMcpServer(tools);
  const exit = (): void => {
    leaveHub();
    setImmediate(() => process.stdout.write('', () => process.exit(0)));
  };
  server.onclose = exit;
  server.onerror = (error) => console.error(error.message);
  process.stdin.on('end', exit);
  process.stdout.on('error', () => process.exit(0));
  onParentExit(() => process.exit(0));
  await server.connect(new StdioTransport(process.stdin, process.stdout));
  setTimeout(connectEarly, GREETING_MS);
}
