import { expect, test } from 'vitest';
import type { PeerFactory } from '../support/peer';
import { createRig, installProgram } from '../support/rig';
import { expectFailure, expectNear } from './expectations.suite';

export function programSuite(createPeer: PeerFactory) {
  async function rigWithEcho() {
    const rig = await createRig(createPeer);
    await installProgram(rig, 'Echo.rxe', rig.peer.echoProgram());
    return rig;
  }

  test('a program runs, exchanges messages, and keeps the motors to itself', async () => {
    const { call, clock } = await rigWithEcho();
    await expectFailure(call('mailbox_send', { inbox: 0, data: 'x' }), 'NO_PROGRAM');
    expect(await call('start_program', { name: 'echo.rxe' })).toEqual({
      ok: true,
      program: 'Echo.rxe',
      state: 'running',
    });
    expect(await call('current_program')).toEqual({ running: true, program: 'Echo.rxe' });
    await expectFailure(call('run_motor', { port: 'A', power: 20 }), 'PROGRAM_RUNNING', /Echo\.rxe/);
    await expectFailure(call('delete_file', { name: 'Echo.rxe' }), 'FILE_BUSY');

    const data = 'é'.repeat(29);
    expect(await call('mailbox_send', { inbox: 0, data })).toEqual({ ok: true, inbox: 0, bytes: 58 });
    await expectFailure(call('mailbox_send', { inbox: 0, data: `${data}!` }), 'INVALID_ARGUMENT', /59 bytes/);
    await clock.advance(50);
    expect(await call('mailbox_receive', { inbox: 10, remove: false })).toEqual({ inbox: 10, removed: false, data });
    expect(await call('mailbox_receive', { inbox: 10 })).toEqual({ inbox: 10, removed: true, data });
    expect(await call('mailbox_receive', { inbox: 10 })).toEqual({ inbox: 10, removed: false, data: null });
  });

  test.each(['stop_program', 'emergency_stop'] as const)(
    'after %s, a move, a sensor and a restart outlast the late reset',
    async (tool) => {
      const { call, peer, clock } = await rigWithEcho();
      peer.setSensor(4, { type: 'ultrasonic', distanceCm: 33 });
      await call('start_program', { name: 'Echo.rxe' });
      await call(tool);
      expect(await call('current_program')).toEqual({ running: false, program: null });
      await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' });
      expect((await call('move_motor_relative', { port: 'A', power: 20, degrees: 300 })).ok).toBe(true);
      await clock.advance(500);
      expectNear(peer.motor('A').degrees, 300, 1);
      expect((await call('read_sensor', { port: 4, sensor_type: 'ultrasonic' })).value).toBe(33);
      await call('start_program', { name: 'Echo.rxe' });
      await call(tool);
      expect((await call('start_program', { name: 'Echo.rxe' })).state).toBe('running');
    },
  );

  test('a missing or corrupt program is never called running', async () => {
    const rig = await createRig(createPeer);
    await installProgram(rig, 'Bad.rxe', Buffer.alloc(200, 7));
    await expectFailure(rig.call('start_program', { name: 'None.rxe' }), 'FILE_NOT_FOUND');
    const outcome = await rig.call('start_program', { name: 'Bad.rxe' }).then(
      ({ state }) => state,
      ({ code }) => code,
    );
    expect(['finished', 'PROGRAM_NOT_STARTED']).toContain(outcome);
    expect(await rig.call('stop_program')).toEqual({ ok: true, state: 'stopped' });
  });

  test('a stop at any moment of a start leaves no program running', async () => {
    const { begin, call, clock } = await rigWithEcho();
    await call('nxt_info');
    for (let atMs = 0; atMs < 30; atMs += 3) {
      const start = begin('start_program', { name: 'Echo.rxe' }).catch(() => {});
      await clock.advance(atMs);
      await clock.run(Promise.all([start, begin('emergency_stop')]));
      await clock.advance(1200);
      expect((await call('current_program')).running, `stop after ${atMs} ms`).toBe(false);
    }
  });
}
