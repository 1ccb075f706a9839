// What release 0.1 stores for the other devices. Every later release must open these very texts.
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { HostKeys } from '#main/devices/ev3/link/host-keys';
import { readMeta } from '#main/devices/networktables/recordings/meta';
import { memoryStore } from '#main/platform/store';
import { Studio, workspaceOf } from '../siemens-nx/studio';
import { createHubRig } from '../support/rig';
import { createSandbox } from '../support/vitest-sandbox';

const RECTANGLE =
  '{"type":"line","start":{"x":0,"y":0},"end":{"x":20,"y":0}},{"type":"line","start":{"x":20,"y":0},"end":{"x":20,"y":10}},{"type":"line","start":{"x":20,"y":10},"end":{"x":0,"y":10}},{"type":"line","start":{"x":0,"y":10},"end":{"x":0,"y":0}}';
const SAVED_PART = `{"format":"robot-nxt-control-part","version":1,"units":"mm","steps":[{"type":"sketch","number":1,"name":"SKETCH_1","plane":"XZ","curves":[${RECTANGLE},{"type":"arc","center":{"x":5,"y":5},"radius":2,"from":0,"sweep":360}]},{"type":"extrude","number":2,"name":"EXTRUDE_2","sketch":"SKETCH_1","distance":3,"reverse":false}]}`;
const UNSAVED_PART = `"epoch":"b010d7581582e23c","isSaved":false,"now":{"model":{"units":"mm","steps":[{"type":"sketch","number":1,"name":"SKETCH_1","plane":"XY","curves":[${RECTANGLE}]},{"type":"extrude","number":2,"name":"EXTRUDE_2","sketch":"SKETCH_1","distance":12.5,"reverse":false}]},"bodies":[{"name":"BODY_2","volume":2500,"bounds":{"min":[0,0,0],"max":[20,10,12.5]}}]}`;

test("version 1 of the EV3's host keys and of NetworkTables' files opens whole", async () => {
  const store = memoryStore();
  await store.write(
    'ev3-hosts.json',
    '{"version":1,"hosts":[{"address":"127.0.0.1:22","user":"robot","fingerprint":"SHA256:abc"}]}',
  );
  expect(await new HostKeys(store).list()).toEqual([
    { address: '127.0.0.1:22', user: 'robot', fingerprint: 'SHA256:abc' },
  ]);

  const { folder } = createSandbox();
  await store.write('networktables.json', `{"version":1,"target":"127.0.0.1","folder":${JSON.stringify(folder)}}`);
  const { begin } = (await createHubRig({}, { store })).join('the window', {}, 'person');
  expect(await begin('nt_panel_settings')).toEqual({ target: '127.0.0.1', folder });

  writeFileSync(
    join(folder, 'a.meta.json'),
    '{"version":1,"started_at":"2026-12-25T12:00:00.000Z","start_time":1.5,"simulated":true,"enabled":[[2,true]]}',
  );
  expect(await readMeta(join(folder, 'a.ndjson'))).toEqual({
    started_at: '2026-12-25T12:00:00.000Z',
    start_time: 1.5,
    simulated: true,
    enabled: [[2, true]],
  });
});

test("version 1 of a part, of unsaved work and of the modeller's settings opens whole", async () => {
  const sandbox = createSandbox();
  for (const folder of [sandbox.home, workspaceOf(sandbox)]) mkdirSync(folder, { recursive: true });
  const [workspace, path] = [workspaceOf(sandbox), join(workspaceOf(sandbox), 'unsaved.prt')].map((text) =>
    JSON.stringify(text),
  );
  writeFileSync(join(sandbox.home, 'siemens-nx.json'), `{"version":1,"backend":"builtin","workspace":${workspace}}`);
  writeFileSync(
    join(sandbox.home, 'siemens-nx-open-parts.json'),
    `{"version":1,"workspaces":{${workspace}:{"parts":[{"path":${path},${UNSAVED_PART}}],"workPath":${path},"orientation":"isometric","retiredEpochs":[]}}}`,
  );
  const nx = await Studio.open(sandbox, { NX_MCP_WORKSPACE: '' });
  await nx.call('nx_save_part');
  await nx.call('nx_close_part');
  expect((await nx.call('nx_open_part', { path: 'unsaved.prt' })).volume).toBe(2500);
  writeFileSync(nx.file('plate.prt'), SAVED_PART);
  expect((await nx.call('nx_open_part', { path: 'plate.prt' })).volume).toBeCloseTo((200 - 4 * Math.PI) * 3, 2);
});
