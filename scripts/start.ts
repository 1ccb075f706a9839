// Opens the window. Where none can open, it serves MCP over HTTP on the simulator instead.
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { runApp, runInForeground } from '#main/cli/app';
import { NoDesktop } from '#main/cli/electron-runtime';
import { root } from './aliases';
import { bundleMain, bundleRenderer } from './bundles';
import { findElectronOrFallback } from './find-electron';

const HOST = '127.0.0.1';

async function freePort(wanted: number): Promise<number> {
  const probe = createServer();
  const isFree = await once(probe.listen(wanted, HOST), 'listening').then(
    () => true,
    () => false,
  );
  if (!isFree) return freePort(0);
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), 'close');
  return port;
}

async function serveSimulator(reason: string): Promise<number> {
  const port = await freePort(Number(process.env.NXT_MCP_PORT) || 8000);
  const url = `http://${HOST}:${port}/mcp`;
  console.log(`\nThe window cannot open. ${reason}`);
  console.log(
    `Serving MCP over HTTP on the simulator instead, at ${url}\nTry this in another terminal, and press Ctrl-C here to quit:\n`,
  );
  console.log(`  npx mcp-inspector --cli ${url} --method tools/call --tool-name query_all_state\n`);
  const args = [`${root}dist/mcp-http.cjs`, '--host', HOST, '--port', String(port), '--path', '/mcp'];
  return (await runInForeground(process.execPath, args, { ...process.env, NXT_CONNECTION: 'sim' })).code;
}

await Promise.all([bundleMain(), bundleRenderer()]);
process.exitCode = await runApp(root, process.argv.slice(2), { find: findElectronOrFallback }).catch(
  (error: unknown) => {
    if (error instanceof NoDesktop) return serveSimulator(error.message);
    throw error;
  },
);
