import { expect, test } from 'vitest';
import type { PeerFactory } from '../support/peer';
import { createRig } from '../support/rig';
import { expectFailure } from './expectations.suite';

const OLD = 'old '.repeat(300);
const NEW = 'new '.repeat(400);

export function fileSuite(createPeer: PeerFactory) {
  test('text, binary and empty files come back as they went', async () => {
    const { call } = await createRig(createPeer);
    const text = '\uFEFFgrüß\r\n\0😀';
    const binary = Buffer.from(Array.from({ length: 3000 }, (_, index) => index * 7)).toString('base64');
    expect(await call('write_file', { name: 'Notes.txt', content: text })).toEqual({
      ok: true,
      name: 'Notes.txt',
      size_bytes: 16,
    });
    await call('write_file', { name: 'beep.rso', content: binary, encoding: 'base64' });
    await call('write_file', { name: 'empty.csv', content: '' });
    expect(await call('read_file', { name: 'notes.TXT' })).toMatchObject({
      content: text,
      size_bytes: 16,
      truncated: false,
    });
    expect(await call('read_file', { name: 'notes.txt', max_bytes: 6 })).toMatchObject({
      content: '\uFEFFgr',
      size_bytes: 16,
      truncated: true,
    });
    expect((await call('read_file', { name: 'beep.rso', encoding: 'base64' })).content).toBe(binary);
    await expectFailure(call('read_file', { name: 'beep.rso' }), 'INVALID_ARGUMENT', /base64/);
    expect(await call('read_file', { name: 'empty.csv' })).toMatchObject({ content: '', size_bytes: 0 });
    expect((await call('play_sound_file', { name: 'beep.rso' })).ok).toBe(true);
    await expectFailure(call('play_sound_file', { name: 'none.rso' }), 'FILE_NOT_FOUND');
  });

  test('listings match patterns as people expect, and leak no handle', async () => {
    const { call } = await createRig(createPeer);
    for (const name of ['test1.txt', 'team(2).txt', 'other.dat']) await call('write_file', { name, content: 'abc' });
    const names = async (pattern: string) =>
      (await call('list_files', { pattern })).files.map(({ name }) => name).toSorted();
    expect(await names('TE*.txt')).toEqual(['team(2).txt', 'test1.txt']);
    expect(await names('team(?).*')).toEqual(['team(2).txt']);
    for (let count = 0; count < 20; count++) expect(await names('*.dat')).toEqual(['other.dat']);
    await expectFailure(call('delete_file', { name: '*.txt' }), 'INVALID_ARGUMENT');
    await call('delete_file', { name: 'TEST1.txt' });
    await expectFailure(call('delete_file', { name: 'test1.txt' }), 'FILE_NOT_FOUND');
    expect(await names('*.txt')).toEqual(['team(2).txt']);
  });

  test('an overwrite needs asking for, and one that cannot fit leaves the old file', async () => {
    const { call } = await createRig(createPeer);
    await call('write_file', { name: 'a.txt', content: OLD });
    await expectFailure(call('write_file', { name: 'A.TXT', content: NEW }), 'FILE_EXISTS');
    await call('write_file', { name: 'big.dat', content: 'x'.repeat(65536) });
    await expectFailure(call('write_file', { name: 'a.txt', content: 'y'.repeat(65536), overwrite: true }), 'NO_SPACE');
    expect((await call('read_file', { name: 'a.txt' })).content).toBe(OLD);
    await call('write_file', { name: 'a.txt', content: NEW, overwrite: true });
    expect((await call('read_file', { name: 'a.txt' })).content).toBe(NEW);
  });

  test.each(['unplug', 'killed hub'])('an upload that is cut short (%s) gives its flash back', async (fault) => {
    const rig = await createRig(createPeer);
    const { free_flash_bytes } = await rig.call('nxt_info');
    const person = rig.join('the person', undefined, 'person');
    const upload = { name: 'big.dat', base64: Buffer.alloc(90_000).toString('base64'), overwrite: false };
    const first = expectFailure(person.begin('upload_file', upload), 'DISCONNECTED');
    await rig.clock.advance(300);
    if (fault === 'unplug') rig.peer.unplug();
    else rig.peer.cable.unplug();
    await rig.clock.run(first.then(() => rig.peer.plug()));
    expect((await rig.call('nxt_info')).free_flash_bytes).toBe(free_flash_bytes);
    // Beginning is enough, since the flash is claimed at once.
    const cancel = new AbortController();
    rig.clock.after(600, () => cancel.abort());
    await expectFailure(person.call('upload_file', upload, { signal: cancel.signal }), 'CANCELLED');
    expect((await rig.call('nxt_info')).free_flash_bytes).toBe(free_flash_bytes);
  });

  test.each(['unplug', 'power cycle', 'cancel', 'lost reply'])(
    'an overwrite that meets a %s at any moment loses nothing',
    async (fault) => {
      const rig = await createRig(createPeer);
      const { call, clock, peer, store } = rig;
      const outcomes = new Set();
      for (let atMs = 30; atMs < 260; atMs += 23) {
        await call('write_file', { name: 'a.txt', content: OLD, overwrite: true });
        const cancel = new AbortController();
        const write = rig
          .begin('write_file', { name: 'a.txt', content: NEW, overwrite: true }, { signal: cancel.signal })
          .then(
            () => true,
            () => false,
          );
        await clock.advance(atMs);
        if (fault === 'cancel') cancel.abort();
        if (fault === 'lost reply') peer.cable.faults.push({ kind: 'drop' });
        if (fault === 'power cycle') await clock.run(peer.powerCycle());
        if (fault === 'unplug') {
          peer.unplug();
          await clock.run(peer.plug());
        }
        const isWritten = await clock.run(write);
        const { content } = await call('read_file', { name: 'a.txt' });
        expect(isWritten ? [NEW] : [OLD, NEW]).toContain(content);
        outcomes.add(content);
      }
      expect(outcomes).toEqual(new Set(fault === 'lost reply' ? [NEW] : [OLD, NEW]));
      expect(await store.list('rescue')).toEqual([]);
    },
  );
}
