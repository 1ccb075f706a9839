// The one workflow suite. It runs unchanged on the built-in backend and on the bridge.
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { makeBracket } from '#shared/devices/siemens-nx/bracket';
import type { BackendName } from '#shared/devices/siemens-nx/offer';
import type { Sandbox } from '../support/sandbox';
import { at, BRACKET_VOLUME, nxEnv, type Studio } from './studio';

const ID = /^obj_[0-9a-f]{32}$/;

export function workflowSuite(backend: BackendName, current: () => { nx: Studio; sandbox: Sandbox }): void {
  test('status names the backend, and nothing works without a part', async () => {
    const { nx } = current();
    expect(await nx.call('nx_status')).toMatchObject({
      backend,
      connected: true,
      bridge_protocol: 1,
      active_part: null,
    });
    for (const tool of [
      'nx_save_part',
      'nx_close_part',
      'nx_list_bodies',
      'nx_create_sketch',
      'nx_undo',
      'nx_fit_view',
    ])
      expect(await nx.failure(tool), tool).toMatchObject({
        status: 'error',
        code: 'NX_NO_WORK_PART',
        retryable: false,
      });
  });

  test('a block is modelled, exported, saved and opened again', async () => {
    const { nx } = current();
    const { part } = await nx.call('nx_create_part', { path: 'new\\folder/Block.prt' });
    expect(part).toEqual({ id: expect.stringMatching(ID), kind: 'part', name: 'Block.prt', part_id: part.id });
    const { object: sketch } = await nx.call('nx_create_sketch', { name: 'PROFILE' });
    const rectangle = { sketch_id: sketch.id, corner1: at(20, 10), corner2: at(0, 0) };
    const { objects: curves } = await nx.call('nx_sketch_rectangle', rectangle);
    expect(new Set(curves.map(({ id, kind }) => kind === 'curve' && id)).size).toBe(4);
    expect((await nx.call('nx_finish_sketch', { sketch_id: sketch.id })).object).toEqual(sketch);
    const made = await nx.call('nx_extrude', { sketch_id: sketch.id, distance: 12.5 });
    expect(made).toMatchObject({
      status: 'success',
      units: 'mm',
      volume: 2500,
      body: { kind: 'body', part_id: part.id },
    });
    expect((await nx.call('nx_list_bodies')).objects).toEqual([made.body]);
    expect((await nx.call('nx_list_sketches')).objects).toEqual([{ ...sketch, name: 'PROFILE' }]);
    expect((await nx.call('nx_list_features')).objects.at(-1)).toEqual(made.feature);
    expect((await nx.call('nx_fit_view')).status).toBe('success');

    const { path } = await nx.call('nx_export_step', { path: 'out/block.STEP' });
    expect(readFileSync(path, 'utf8')).toContain('MANIFOLD_SOLID_BREP');
    expect(readdirSync(nx.file('out'))).toEqual(['block.STEP']);
    await nx.call('nx_close_part');
    expect((await nx.call('nx_status')).active_part).toBeNull();
    expect(await nx.call('nx_open_part', { path: 'new/folder/Block.prt' })).toMatchObject({ volume: 2500 });
    expect(await nx.code('nx_finish_sketch', { sketch_id: sketch.id })).toBe('NX_OBJECT_STALE');
    expect(await nx.code('nx_create_part', { path: 'new/folder/Block.prt' })).toBe('NX_OPERATION_FAILED');
  });

  test.each([
    ['XY', false, [1, 2, 0], [21, 12, 5]],
    ['XY', true, [1, 2, -5], [21, 12, 0]],
    ['XZ', false, [1, -5, 2], [21, 0, 12]],
    ['XZ', true, [1, 0, 2], [21, 5, 12]],
    ['YZ', false, [0, 1, 2], [5, 21, 12]],
  ] as const)('a sketch lands on %s (reverse: %s)', async (plane, reverse, min, max) => {
    const { nx } = current();
    await nx.newPart(reverse ? 'inch' : 'mm');
    const sketch_id = await nx.rectangle(plane, at(1, 2), at(21, 12));
    const made = await nx.call('nx_extrude', { sketch_id, distance: 5, reverse });
    expect(made).toMatchObject({ units: reverse ? 'inch' : 'mm', volume: 1000, bounds: { min, max } });
  });

  test('lines join in any order and direction, and an unfinished sketch extrudes', async () => {
    const { nx } = current();
    await nx.newPart();
    const sketch_id = await nx.polyline('XY', [at(8, 0), at(0, 0)]);
    await nx.call('nx_sketch_line', { sketch_id, start: at(0, 6), end: at(4, 6) });
    await nx.call('nx_sketch_line', { sketch_id, start: at(8, 0), end: at(4, 6) });
    // As some hosts send points.
    await nx.call('nx_sketch_line', { sketch_id, start: '{"x": 0, "y": 6}', end: { x: '0', y: '0' } } as never);
    expect((await nx.call('nx_extrude', { sketch_id, distance: 2 })).volume).toBe(72);
  });

  test.each([
    ['an open', [at(0, 0), at(9, 0), at(9, 9)], /open/],
    ['a self-crossing', [at(0, 0), at(9, 9), at(9, 0), at(0, 9), at(0, 0)], /crosses|intersect/],
    ['an empty', [], /empty/],
  ])('%s profile is refused, and leaves no body', async (_, points, why) => {
    const { nx } = current();
    await nx.newPart();
    const sketch_id = await nx.polyline('XY', points);
    expect((await nx.failure('nx_extrude', { sketch_id, distance: 2 })).message).toMatch(why);
    expect((await nx.call('nx_list_bodies')).objects).toEqual([]);
    expect((await nx.call('nx_list_sketches')).objects).toHaveLength(1);
    expect(await nx.code('nx_export_step', { path: 'none.step' })).toBe('NX_OPERATION_FAILED');
    expect(existsSync(nx.file('none.step'))).toBe(false);
  });

  test('undo takes back each of the changes, and makes every id stale', async () => {
    const { nx } = current();
    await nx.newPart();
    const { body } = await nx.block();
    const [sketch] = (await nx.call('nx_list_sketches')).objects;
    expect(await nx.call('nx_undo')).toMatchObject({ volume: 0 });
    for (const sketch_id of [sketch?.id, body.id, body.part_id])
      expect(await nx.code('nx_extrude', { sketch_id, distance: 1 })).toBe('NX_OBJECT_STALE');
    await nx.call('nx_undo');
    await nx.call('nx_undo');
    expect((await nx.call('nx_list_sketches')).objects).toHaveLength(1);
    await nx.call('nx_undo');
    expect((await nx.call('nx_list_sketches')).objects).toEqual([]);
    expect(await nx.code('nx_undo')).toBe('NX_UNDO_UNAVAILABLE');
  });

  test('saving or switching part ends the undo history, and loses nothing', async () => {
    const { nx } = current();
    const first = await nx.newPart();
    await nx.block();
    await nx.call('nx_save_part');
    expect(await nx.code('nx_undo')).toBe('NX_UNDO_UNAVAILABLE');
    const sketch_id = await nx.rectangle('XY', at(30, 0), at(40, 10));
    await nx.newPart();
    expect(await nx.code('nx_extrude', { sketch_id, distance: 1 })).toBe('NX_OBJECT_STALE');
    await nx.call('nx_open_part', { path: first });
    expect(await nx.code('nx_undo')).toBe('NX_UNDO_UNAVAILABLE');
    expect((await nx.call('nx_extrude', { sketch_id, distance: 1 })).volume).toBe(2600);
    await nx.call('nx_close_part', { save: false });
    expect((await nx.call('nx_open_part', { path: first })).volume).toBe(2500);
  });

  test('wrong ids and arguments have their codes, and make nothing stale', async () => {
    const { nx } = current();
    await nx.newPart();
    const { body } = await nx.block();
    const sketch_id = (await nx.call('nx_list_sketches')).objects[0]?.id ?? '';
    const refused: [string, object, string][] = [
      ['nx_extrude', { sketch_id: body.id, distance: 1 }, 'OBJECT_TYPE_MISMATCH'],
      ['nx_extrude', { sketch_id: `obj_${'0'.repeat(32)}`, distance: 1 }, 'OBJECT_NOT_FOUND'],
      ['nx_extrude', { sketch_id: 'SKETCH_1', distance: 1 }, 'OBJECT_NOT_FOUND'],
      ['nx_extrude', { sketch_id, distance: 0 }, 'INVALID_ARGUMENT'],
      ['nx_extrude', { sketch_id, depth: 1 }, 'INVALID_ARGUMENT'],
      ['nx_sketch_line', { sketch_id, start: at(1, 1), end: at(1, 1) }, 'INVALID_ARGUMENT'],
      ['nx_sketch_line', { sketch_id, start: { x: 0, y: 0, z: 1 }, end: at(1, 1) }, 'INVALID_ARGUMENT'],
      ['nx_sketch_rectangle', { sketch_id, corner1: at(1, 1), corner2: at(1, 5) }, 'INVALID_ARGUMENT'],
      ['nx_create_sketch', { plane: 'ZX' }, 'INVALID_ARGUMENT'],
      ['nx_create_part', { path: 'a.prt', units: 'cm' }, 'INVALID_ARGUMENT'],
      ['nx_export_step', { path: 'a.prt' }, 'INVALID_ARGUMENT'],
      ['nx_open_part', { path: 'missing.prt' }, 'FILE_NOT_FOUND'],
      ['nx_melt', {}, 'TOOL_NOT_FOUND'],
    ];
    for (const [tool, args, code] of refused)
      expect(await nx.code(tool, args), JSON.stringify(args)).toBe(`NX_${code}`);
    expect((await nx.call('nx_list_bodies')).objects).toEqual([body]);
  });

  test('no path leaves the workspace', async () => {
    const { nx, sandbox } = current();
    const outside = join(sandbox.folder, 'outside');
    mkdirSync(outside);
    symlinkSync(outside, nx.file('link'), 'junction');
    symlinkSync(join(outside, 'nowhere'), nx.file('dangling'), 'junction');
    const stems = [
      '../a',
      'a/../../b',
      '..\\a',
      join(outside, 'a'),
      nx.file('a'),
      'C:a',
      'C:\\a',
      '\\a',
      '\\\\host\\a',
    ];
    for (const stem of [...stems, 'link/a', 'link/new/a', 'dangling/a', 'a.txt:b', 'NUL', '.. /a']) {
      expect(await nx.code('nx_create_part', { path: `${stem}.prt` }), stem).toBe('NX_PATH_OUTSIDE_WORKSPACE');
      expect(await nx.code('nx_open_part', { path: `${stem}.prt` }), stem).toBe('NX_PATH_OUTSIDE_WORKSPACE');
      expect(await nx.code('nx_export_step', { path: `${stem}.stp` }), stem).toBe('NX_PATH_OUTSIDE_WORKSPACE');
    }
    await nx.call('nx_create_part', { path: 'later/a.prt' });
    rmSync(nx.file('later'), { force: true, recursive: true });
    symlinkSync(outside, nx.file('later'), 'junction');
    expect(await nx.code('nx_save_part')).toBe('NX_PATH_OUTSIDE_WORKSPACE');
    await nx.call('nx_close_part', { save: false });
    expect(readdirSync(outside)).toEqual([]);
  });

  test('the example makes the bracket', async () => {
    const { volume, files } = await makeBracket(current().nx.call, 'bracket');
    expect(volume).toBeCloseTo(BRACKET_VOLUME, 4);
    expect(files.filter(existsSync)).toHaveLength(3);
  });

  test('nx smoke passes on all three planes, and replaces no part', async () => {
    const { sandbox, nx } = current();
    const flags = ['--workspace', nx.workspace, '--iterations', '3', '--run-prefix', 'acceptance'];
    const env = { ...nxEnv(sandbox), NX_MCP_WORKSPACE: '', NX_MCP_BACKEND: backend };
    const { code, stdout } = await sandbox.cli(['nx', 'smoke', ...flags], env);
    const runs = ['XY', 'XZ', 'YZ'].map((plane) => ({ backend, plane }));
    expect({ code, ...JSON.parse(stdout) }).toMatchObject({ code: 0, status: 'passed', runs });
    expect(await sandbox.cli(['nx', 'smoke', ...flags], env)).toMatchObject({
      code: 1,
      stderr: expect.stringContaining('already exists or is open. If an earlier run made it, give a new --run-prefix.'),
    });
  });
}
