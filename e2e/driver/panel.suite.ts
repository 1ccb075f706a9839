import { decode } from 'fast-png';
import { expect, test } from 'vitest';
import type { PeerFactory } from '../support/peer';
import { createRig } from '../support/rig';
import { expectFailure } from './expectations.suite';

export function panelSuite(createPeer: PeerFactory) {
  test('text reaches the screen, stays there, and shows in a screenshot', async () => {
    const { call, peer, clock } = await createRig(createPeer);
    expect((await call('nxt_display_text', { text: 'HI\r\n\n0123456789abcdef~\n' })).lines).toEqual([
      'HI',
      '',
      '0123456789abcdef',
      '~',
    ]);
    peer.press('enter', 100);
    await clock.advance(1500);
    const truth = peer.screenRows();
    expect(truth.slice(0, 7).map((row) => row.slice(0, 5))).toEqual([
      '#...#',
      '#...#',
      '#...#',
      '#####',
      '#...#',
      '#...#',
      '#...#',
    ]);
    expect(truth.slice(32).join('')).not.toContain('#');

    const { rows, png_base64 } = await call('nxt_screenshot', { include_rows: true });
    expect(rows).toEqual(truth);
    const { width, height, data } = decode(Buffer.from(png_base64, 'base64'));
    expect([width, height]).toEqual([400, 256]);
    expect(
      truth.map((row, y) => row.replaceAll(/./g, (_, x) => (data[y * 4 * width + x * 4] === 0 ? '#' : '.'))),
    ).toEqual(truth);
  });

  test('the menus get the screen back when its owner leaves', async () => {
    const { call, peer, clock, leave } = await createRig(createPeer);
    await call('nxt_display_text', { text: 'Mine' });
    await clock.advance(100);
    const mine = peer.screenRows();
    leave();
    await clock.advance(100);
    peer.press('enter', 100);
    await clock.advance(500);
    expect(peer.screenRows()).not.toEqual(mine);
  });

  test('text that cannot be shown is refused', async () => {
    const { call } = await createRig(createPeer);
    await expectFailure(call('nxt_display_text', { text: 'café' }), 'INVALID_ARGUMENT', /"é"/);
    await expectFailure(call('nxt_display_text', { text: 'x'.repeat(129) }), 'INVALID_ARGUMENT', /9 lines/);
  });

  test('a button shows while it is down, and its press is counted', async () => {
    const { call, peer, clock } = await createRig(createPeer);
    const before = await call('nxt_buttons');
    peer.press('enter', 200);
    await clock.advance(100);
    expect(await call('nxt_buttons')).toMatchObject({
      enter: { pressed: true },
      left: { pressed: false },
      exit: { pressed: false },
    });
    await clock.advance(400);
    expect(await call('nxt_buttons')).toEqual({
      ...before,
      enter: { pressed: false, presses: before.enter.presses + 1 },
    });
  });
}
