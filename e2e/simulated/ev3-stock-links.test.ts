// An EV3 with LEGO's firmware behind links that are slow, uneven or two at once, in virtual time.
import { describe, expect, test } from 'vitest';
import type { WireEvents } from '#main/devices/ev3/stock/wire';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { PROGRAM, STOCK_ENV } from '../support/ev3-stock';
import { BLUETOOTH_MS, RUN, start } from '../support/ev3-stock-rig';

/** Each way keeps its packets in order, and delays each by what `link` says just then. */
async function startFar(outMs: number, backMs = outMs) {
  const rig = await start({ ...STOCK_ENV, EV3_CONNECTION: 'serial:COM5' });
  const { clock, brick, hid, states } = rig;
  const link = { outMs, backMs, isHubAlive: true };
  const way = (delayMs: () => number) => {
    let due = 0;
    return (step: () => void) => {
      due = Math.max(due, clock.now() + delayMs());
      clock.after(due - clock.now(), step);
    };
  };
  hid.bluetooth = async () => {
    const [out, back] = [way(() => link.outMs), way(() => link.backMs)];
    let events: WireEvents | undefined;
    return {
      isStream: true,
      listen: (listener) => void (events = listener),
      send(packet) {
        if (link.isHubAlive) out(() => brick.receive(packet, (reply) => back(() => events?.onPacket(reply))));
      },
      close: () => void (events = undefined),
    };
  };
  /** Gives the last of the next `ms` in which a motor is driven. */
  async function lastDrivenIn(ms: number) {
    let last = 0;
    for (let past = 2; past <= ms; past += 2) {
      await clock.advance(2);
      if (states().includes('driven')) last = past;
    }
    return last;
  }
  return { ...rig, link, lastDrivenIn };
}

describe('a slow link', () => {
  test.each([
    [90, 90],
    [170, 5],
    [5, 170],
  ])('%i ms out and %i back, a run goes on, and brakes within 250 ms of a killed hub', async (outMs, backMs) => {
    const { call, clock, brick, link, lastDrivenIn } = await startFar(outMs, backMs);
    for (const phase of [0, 45, 90, 135, 170]) {
      link.isHubAlive = true;
      await call('ev3_run_motors', RUN);
      await clock.advance(900 + phase);
      for (let sample = 0; sample < 8; sample++) {
        await clock.advance(25);
        expectNear(brick.update().motors.B.speed, 604, 120);
      }
      link.isHubAlive = false;
      expect(await lastDrivenIn(400)).toBeLessThanOrEqual(250);
      await clock.advance(3000);
    }
  });

  test('a command that was held up on its way does not start a motor after the hub has died', async () => {
    const { call, clock, link, lastDrivenIn } = await startFar(BLUETOOTH_MS);
    await call('ev3_run_motors', RUN);
    link.outMs = 600;
    await clock.advance(70);
    link.isHubAlive = false;
    expect(await lastDrivenIn(900)).toBeLessThanOrEqual(250);
  });

  test('nothing drives a motor behind a stop', async () => {
    const { call, first, clock, lastDrivenIn } = await startFar(90);
    for (const phase of [0, 50, 100, 150]) {
      await call('ev3_run_motors', RUN);
      await clock.advance(400 + phase);
      const stop = first.call('stop');
      expect(await lastDrivenIn(400)).toBeLessThanOrEqual(90 + 12);
      await clock.run(stop);
    }
  });

  test.each([50, 70, 90])('%i ms away, moves land without hunting', async (delayMs) => {
    const { call, clock, brick } = await startFar(delayMs);
    brick.motors.C.strength = 0.93;
    await call('ev3_battery');
    for (const port of ['A', 'C'] as const)
      for (const target of [45, -45, -25, 155, 110, 830]) {
        const [from, move] = [clock.now(), { ports: [port], powers: [40], target_degrees: [target] }];
        expect(await call('ev3_move_motors_absolute', move), `${port} to ${target}`).toMatchObject({ ok: true });
        expectNear(brick.update().motors[port].position, target, 5);
        expect(clock.now() - from).toBeLessThan(5000);
      }
  });

  test('one that is too slow is named as the cause, and still reads and stops', async () => {
    const { call, clock, brick, link } = await startFar(150);
    await expectFailure(call('move_forward'), 'LINK_TOO_SLOW', /closer.*USB/);
    expect(brick.update().motors.B.position).toBe(0);
    expect(await call('stop')).toMatchObject({ at_rest: true });

    Object.assign(link, { outMs: BLUETOOTH_MS, backMs: BLUETOOTH_MS });
    await call('ev3_battery');
    clock.after(500, () => Object.assign(link, { outMs: 300 }));
    await expectFailure(call('ev3_drive_distance', { distance_cm: 80 }), 'LINK_TOO_SLOW');
  });

  test('one hiccup only pauses a move', async () => {
    const { call, clock, link } = await startFar(BLUETOOTH_MS);
    await call('ev3_battery');
    clock.after(500, () => Object.assign(link, { outMs: 400 }));
    clock.after(570, () => Object.assign(link, { outMs: BLUETOOTH_MS }));
    expect(await call('ev3_drive_distance', { distance_cm: 40 })).toMatchObject({ ok: true });
  });

  test('a tap between two commands is STOP', async () => {
    const { call, clock, brick } = await startFar(90);
    await call('ev3_run_motors', RUN);
    await clock.advance(300);
    brick.pressed.add(2);
    brick.releaseButtons();
    await clock.advance(400);
    await expectFailure(call('move_forward'), 'STOP_LATCHED');
  });
});

describe('one brick on USB and Bluetooth', () => {
  async function startBoth() {
    const rig = await start();
    rig.hid.bluetooth = async () => rig.brick.connect(BLUETOOTH_MS);
    return { ...rig, remote: rig.inTime(rig.host({ EV3_CONNECTION: 'serial:COM5' }, 'remote')) };
  }

  test('a link that joins during a move costs no pose and no home', async () => {
    const { call, first, remote, clock } = await startBoth();
    await call('ev3_set_joint', { name: 'arm', port: 'A', min_degrees: 0, max_degrees: 90 });
    const moving = first.call('ev3_drive_to', { x_cm: 60, y_cm: 0 }, {});
    await clock.advance(627);
    await remote('ev3_robot_pose');
    expect(await clock.run(moving)).toMatchObject({ ok: true });
    for (const ask of [remote, call, remote]) expectNear((await ask('ev3_robot_pose')).x_cm, 60, 1);
    expect(await remote('ev3_move_joint', { name: 'arm', degrees: 40 })).toMatchObject({ ok: true });
  });

  test('a stop takes the link that is left', async () => {
    const { call, remote, hid, hub, brick, clock, states } = await startBoth();
    await call('ev3_battery');
    await remote('ev3_run_motors', RUN);
    hid.pullCable();
    expect(await call('stop')).toMatchObject({ at_rest: true });
    expect(states()).not.toContain('driven');

    hid.bricks = [brick];
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    await call('ev3_start_program', { name: 'a/go.rbf' });
    hid.pullCable();
    const terminal = hub.join({ name: 'terminal', role: 'person', env: { NXT_CONNECTION: 'sim' }, memory: {} });
    expect((await clock.run(hub.stop(terminal))).problems).toEqual([]);
    expect(brick.program).toBeUndefined();
  });

  test('so does the stop of some motors', async () => {
    const { call, remote, hid, states } = await startBoth();
    await call('ev3_battery');
    await remote('ev3_run_motors', RUN);
    hid.pullCable();
    expect(await call('ev3_stop_motors', { ports: RUN.ports })).toMatchObject({ at_rest: true });
    expect(states()).not.toContain('driven');
  });

  test('a stop over a link that has gone silent brakes at once, and is confirmed over the other', async () => {
    const { call, first, remote, hid, clock, untilBraked } = await startBoth();
    await call('ev3_battery');
    await remote('ev3_run_motors', RUN);
    hid.passes = () => false;
    const stop = first.call('stop');
    expect(await untilBraked()).toBeLessThan(BLUETOOTH_MS + 15);
    expect(await clock.run(stop)).toMatchObject({ at_rest: true });
  });
});
