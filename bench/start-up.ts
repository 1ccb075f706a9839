import { once } from 'node:events';
import { join } from 'node:path';
import { build } from 'esbuild';
import { percentile } from '#shared/numbers';
import { built, firstMatch, Sandbox } from '../e2e/support/sandbox';
import { NODE_BUNDLE } from '../scripts/bundles';
import { ms, type Row } from './report';

const RUNS = 21;
const HANDSHAKE = [
  {
    id: 1,
    method: 'initialize',
    params: { protocolVersion: '2025-06-18', capabilities: {}, clientInfo: { name: 'bench', version: '1' } },
  },
  { method: 'notifications/initialized' },
  { id: 2, method: 'tools/list' },
];

async function timeToListing(sandbox: Sandbox, file: string): Promise<number> {
  const start = performance.now();
  const child = sandbox.spawn(process.execPath, [file]);
  for (const message of HANDSHAKE) child.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', ...message })}\n`);
  await firstMatch(child.stdout, /"tools":\[/);
  const elapsed = performance.now() - start;
  child.kill();
  await once(child, 'exit');
  return elapsed;
}

export async function benchStartUp(): Promise<Row[]> {
  const sandbox = new Sandbox();
  try {
    await build({ ...NODE_BUNDLE, entryPoints: ['bench/empty-server.ts'], outdir: sandbox.folder });
    const times = { ours: [] as number[], empty: [] as number[] };
    for (let run = 0; run < RUNS; run++) {
      times.empty.push(await timeToListing(sandbox, join(sandbox.folder, 'empty-server.cjs')));
      times.ours.push(await timeToListing(sandbox, built('mcp-stdio')));
    }
    const [ours, empty] = [percentile(times.ours, 0.5), percentile(times.empty, 0.5)];
    return [
      {
        what: 'Spawn to tools/list, median',
        ours: `${ms(ours)} (${(ours / empty).toFixed(2)}x)`,
        baseline: `${ms(empty)}, empty SDK server`,
        target: 'at most 1.5x',
        met: ours <= 1.5 * empty,
      },
    ];
  } finally {
    await sandbox.close();
  }
}
