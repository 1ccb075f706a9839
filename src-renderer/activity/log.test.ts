import { expect, test } from 'vitest';
import type { ActivityEntry } from '#shared/activity';
import { ActivityLog } from './log';

const entry = (count: number, more: Partial<ActivityEntry> = {}): ActivityEntry => ({
  id: `old-${count}`,
  startedAt: count,
  caller: 'host',
  action: 'motor_state',
  detail: '',
  outcome: 'ok',
  ...more,
});

test('entries from disk and from frames meet in order, and an ending outlasts its beginning', () => {
  const log = new ActivityLog(100);
  log.add([entry(3), entry(4, { id: 'new-4', outcome: 'running' })]);
  log.add([
    entry(1, { outcome: 'running' }),
    entry(2, { outcome: 'running' }),
    entry(2),
    entry(3, { outcome: 'running' }),
  ]);
  log.interruptAllBut('new');
  expect(log.entries.map(({ outcome }) => outcome)).toEqual(['interrupted', 'ok', 'ok', 'running']);
});

test("a run's later outcome stays when an older file still has it as ok", () => {
  const log = new ActivityLog(100);
  log.add([entry(1, { outcome: 'stalled', durationMs: 900 })]);
  log.add([entry(1, { durationMs: 8 })]);
  expect(log.entries.map(({ outcome }) => outcome)).toEqual(['stalled']);
});

test('a flood of calls stays within the capacity and does not push out a stop', () => {
  const log = new ActivityLog(100);
  log.add([entry(0, { action: 'STOP' })]);
  for (let count = 1; count <= 1000; count++) log.add([entry(count)]);
  expect(log.entries.length).toBeLessThanOrEqual(100);
  expect([log.stopTimes, log.entries.at(-1)?.startedAt]).toEqual([[0], 1000]);
});
