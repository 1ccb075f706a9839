import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { frame } from '#main/devices/nxt/protocol/framing';
import { NODE_BUNDLE } from '../../scripts/bundles';
import { runOrFail } from '../support/commands';
import { otherNode } from '../support/other-node';
import { ROOT } from '../support/sandbox';
import { createSandbox, SOON } from '../support/vitest-sandbox';

const VERSIONS_REPLY = frame(Buffer.from([0x02, 0x88, 0, 124, 1, 29, 1]));

test('on Node 26, a reply over a serial port does not wait for the next timer', { timeout: 240_000 }, async () => {
  const sandbox = createSandbox();
  const [path, program] = [join(sandbox.folder, 'tty'), join(sandbox.folder, 'serial-round-trip.cjs')];
  await build({
    ...NODE_BUNDLE,
    entryPoints: ['e2e/support/serial-round-trip.ts'],
    outdir: sandbox.folder,
    supported: { 'dynamic-import': false },
  });
  const peer = sandbox.spawn('socat', [`pty,raw,echo=0,link=${path}`, 'stdio']);
  peer.stdout.on('data', () => setTimeout(() => peer.stdin.write(VERSIONS_REPLY), 50));
  await expect.poll(() => existsSync(path), SOON).toBe(true);
  const times = await runOrFail(await otherNode(26), [program, path], { NODE_PATH: join(ROOT, 'node_modules') });
  // Unmended, each is the 3 s after which the program gives up.
  const { nxt, microbit } = JSON.parse(times);
  for (const ms of [nxt, microbit]) expect(ms).toSatisfy((taken: number) => taken > 40 && taken < 1500);
});
