import { spawn } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Duplex, PassThrough } from 'node:stream';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { Shell } from './shell';
import { READY } from './shell-script';

const line = fc.string({ unit: fc.constantFrom(...`ab'"\\$\`&;|*?(){}<>#!=.%~-ä`.split(''), 'x y') });

test.skipIf(process.platform === 'win32')('any value passes through a real shell as it is', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'shell-'));
  const child = spawn('sh', { cwd: folder });
  onTestFinished(() => {
    child.stdin.end();
    return rmSync(folder, { recursive: true });
  });
  const shell = new Shell(Duplex.from({ writable: child.stdin, readable: child.stdout }), () => {});
  const path = join(folder, "it's&$here");
  await fc.assert(
    fc.asyncProperty(line, async (value) => {
      const { files } = await shell.exchange([{ write: path, value }, { read: join(folder, '*') }]);
      expect([readFileSync(path, 'utf8'), [...files]]).toEqual([`${value}\n`, [[path, value]]]);
    }),
    { seed: 3, numRuns: 60 },
  );
  const missing = join(folder, 'gone', 'speed_sp');
  expect(await shell.exchange([{ write: missing, value: 1 }, { read: path }])).toEqual({
    files: new Map(),
    failed: missing,
  });
});

function scripted(onBroken = (_cause: string) => {}) {
  const output = new PassThrough();
  return {
    output,
    shell: new Shell(Duplex.from({ writable: new PassThrough().resume(), readable: output }), onBroken),
  };
}

test('replies are the same however they are cut up, and whatever a login script printed', async () => {
  await fc.assert(
    fc.asyncProperty(line, fc.integer({ min: 1, max: 9 }), async (value, size) => {
      const { output, shell } = scripted();
      const replies = Promise.all([shell.exchange([]), shell.exchange([])]);
      const bytes = Buffer.from(`hello\n.\n!there${READY}\n=/a ${value}\n.\n.\n`);
      for (let at = 0; at < bytes.length; at += size) output.write(bytes.subarray(at, at + size));
      expect(await replies).toEqual([{ files: new Map([['/a', value]]) }, { files: new Map() }]);
    }),
    { seed: 3, numRuns: 40 },
  );
});

test('endless output breaks the link', async () => {
  const onBroken = vi.fn<(cause: string) => void>();
  scripted(onBroken).output.write('y\n'.repeat(200_000));
  await expect.poll(() => onBroken.mock.calls[0]).toEqual(['it sent far more than was asked for']);
});
