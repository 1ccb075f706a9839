import fs, { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { diskStore } from './store';

/** A store whose first renames fail with these codes. */
function storeWithRefusals(...codes: string[]) {
  const folder = mkdtempSync(join(tmpdir(), 'atomic-'));
  const rename = vi.spyOn(fs, 'rename');
  for (const code of codes)
    rename.mockImplementationOnce((_from, _to, done) => done(Object.assign(new Error(code), { code })));
  onTestFinished(() => {
    rename.mockRestore();
    return rmSync(folder, { recursive: true });
  });
  return { folder, rename, store: diskStore(folder) };
}

test('a write outlasts a scanner, does not overtake a later one, and leaves nothing behind', async () => {
  const { folder, store, rename } = storeWithRefusals('EPERM', 'EBUSY', 'EPERM');
  const first = store.write('a.json', 'first');
  await vi.waitFor(() => expect(rename).toHaveBeenCalled(), { interval: 1, timeout: 15_000 });
  await Promise.all([first, store.write('a.json', 'second')]);
  expect([readdirSync(folder), readFileSync(join(folder, 'a.json'), 'utf8')]).toEqual([['a.json'], 'second']);
});

test('another failure is reported at once', async () => {
  const { store, rename } = storeWithRefusals('ENOSPC');
  await expect(store.write('a.json', 'text')).rejects.toThrow(/^Cannot write .*a\.json \(ENOSPC\)/);
  expect(rename).toHaveBeenCalledTimes(1);
});
