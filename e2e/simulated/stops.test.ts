// Stops and locks that cannot be missed, in virtual time.
import { expect, test } from 'vitest';
import type { ActivityEntry } from '#shared/activity';
import { expectFailure } from '../driver/expectations.suite';
import { createHubRig } from '../support/rig';

test("a stop button on a robot is the person's STOP", async () => {
  const { hub, clock, join } = await createHubRig();
  const entries: ActivityEntry[] = [];
  hub.activity.listeners.add((entry) => entries.push(entry));
  const { call } = join('host', { NXT_CONNECTION: 'sim' });
  await call('run_motor', { port: 'A', power: 60 });
  (await hub.device('nxt')).parts.services.pressStop('the brick');
  expect(hub.isLatched).toBe(true);
  await clock.advance(3000);
  expect((await call('motor_state', { port: 'A' })).power).toBe(0);
  expect(entries).toContainEqual(expect.objectContaining({ caller: 'the brick', action: 'STOP', outcome: 'ok' }));
  await expectFailure(call('run_motor', { port: 'A', power: 60 }), 'STOP_LATCHED');
});

test('the guard is on until the person turns it off', async () => {
  const { hub, join } = await createHubRig();
  const { services } = (await hub.device('nxt')).parts;
  await expectFailure(hub.configure(join('host').client, { nxtGuard: false }), 'ACCESS_DENIED');
  expect(services.settings().nxtGuard).toBe(true);
  await hub.configure(join('the window', {}, 'person').client, { nxtGuard: false });
  expect(services.settings().nxtGuard).toBe(false);
});
