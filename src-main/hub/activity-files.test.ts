import { expect, test } from 'vitest';
import { parseActivity, type ActivityEntry } from '#shared/activity';
import { memoryStore } from '#main/platform/store';
import { VirtualClock } from '#main/platform/virtual-clock';
import { ACTIVITY_LIMITS, ActivityFiles } from './activity-files';

const entry = (count: number, detail = ''): ActivityEntry => ({
  id: `hub-${count}`,
  startedAt: count,
  caller: 'a "host"\n',
  action: 'play_tone',
  detail,
  outcome: 'ok',
});

async function readAll(files: ActivityFiles) {
  const texts = [];
  for (let text; (text = await files.read(texts.length)) !== undefined;) texts.unshift(text);
  return texts;
}

test('the log stays within its limit across restarts, and keeps the latest entries without a hole', async () => {
  const [clock, store] = [new VirtualClock(), memoryStore()];
  let count = 0;
  for (let restart = 0; restart < 5; restart++) {
    const files = new ActivityFiles(clock, store);
    for (let index = 0; index < 2000; index++) files.add(entry(++count, 'é'.repeat(480)));
    await files.flush();
  }
  const texts = await readAll(new ActivityFiles(clock, store));
  expect(texts).toHaveLength(ACTIVITY_LIMITS.files);
  expect(Math.max(...texts.map((text) => Buffer.byteLength(text)))).toBeLessThanOrEqual(ACTIVITY_LIMITS.fileBytes);
  const times = texts.flatMap(parseActivity).map(({ startedAt }) => startedAt);
  expect(times).toEqual(times.map((_, index) => count - times.length + 1 + index));
});

test('a line that a crash cut costs only itself, and a BOM and CRLF cost nothing', async () => {
  const store = memoryStore();
  await store.write(
    'activity/1.jsonl',
    `\uFEFF\r\n${JSON.stringify({ version: 1, ...entry(1) })}\r\n{"version":1,"id":"cu`,
  );
  const files = new ActivityFiles(new VirtualClock(), store);
  files.add(entry(2));
  expect((await readAll(files)).flatMap(parseActivity)).toEqual([entry(1), entry(2)]);
});
