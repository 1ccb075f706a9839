// Somebody else's NetworkTables client, against our server and beside our client.
import { NetworkTables, NetworkTablesTypeInfos as TYPES } from 'ntcore-ts-client';
import { expect, onTestFinished, test } from 'vitest';
import { createNtRig } from '../support/nt-rig';
import { SOON } from '../support/vitest-sandbox';

test('ntcore-ts-client reads what our tools write, and they read what it writes', async () => {
  const { call, server } = await createNtRig(onTestFinished, (robot) => robot.set('/int', 'int', 1));
  const outside = NetworkTables.getInstanceByURI('127.0.0.1', server.port);
  onTestFinished(() => {
    outside.client.messenger.socket.stopAutoConnect();
    outside.client.messenger.socket.close();
  });
  await expect.poll(() => outside.isRobotConnected(), SOON).toBe(true);
  const updates = {
    '/boolean': true,
    '/int': -7,
    '/double': 3,
    '/string': 'héllo',
    '/doubles': [1, 2.5],
    '/strings': ['a', ''],
  };
  const types = [TYPES.kBoolean, TYPES.kInteger, TYPES.kDouble, TYPES.kString, TYPES.kDoubleArray, TYPES.kStringArray];
  const read: Record<string, unknown> = {};
  for (const [index, name] of Object.keys(updates).entries())
    outside.createTopic(name, types[index] ?? TYPES.kDouble).subscribe((value) => (read[name] = value));
  await call('nt_set_multiple', { updates });
  await expect.poll(() => read, SOON).toEqual(updates);

  const theirs = outside.createTopic<number>('/theirs', TYPES.kDouble);
  await theirs.publish();
  theirs.setValue(4.25);
  expect(await call('nt_wait_for', { topic: '/theirs', value: 4.25 })).toMatchObject({ met: true });
  expect(server.get('/theirs')).toBe(4.25);
});
