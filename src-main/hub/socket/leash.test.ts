import { expect, test } from 'vitest';
import { LEASH } from '#shared/hub-protocol';
import { VirtualClock } from '#main/platform/virtual-clock';
import { Leash } from './leash';

test('beats keep every held call going, a silence cancels them all, and a later call starts afresh', async () => {
  const clock = new VirtualClock();
  const leash = new Leash(clock);
  const calls = [new AbortController(), new AbortController(), new AbortController()] as const;
  const cancelled = () => calls.map(({ signal }) => signal.aborted);
  leash.hold(calls[0]);
  leash.hold(calls[1]);
  for (let beats = 0; beats < 20; beats++) await clock.advance(LEASH.beatMs).then(() => leash.beat());
  await clock.advance(LEASH.silenceMs - 1);
  expect(cancelled()).toEqual([false, false, false]);
  await clock.advance(2);
  leash.hold(calls[2]);
  expect(cancelled()).toEqual([true, true, false]);
  await clock.advance(LEASH.silenceMs + 1);
  expect(cancelled()).toEqual([true, true, true]);
});
