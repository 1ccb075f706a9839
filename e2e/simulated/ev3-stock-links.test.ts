// An EV3 with LEGO's firmware behind links that are slow, uneven or two at once, in virtual time.
import { describe, expect, test } from 'vitest';
import { clientSide } from '#main/devices/ev3/client-side';
import type { WireEvents } from '#main/devices/ev3/stock/wire';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { PROGRAM, STOCK_ENV } from '../support/ev3-stock';
import { BLUETOOTH_MS, RUN, start } from '../support/ev3-stock-rig';

/** Each way keeps its packets in order, and delays each by what `link` says just then. */
async function startFar(outMs: number, backMs = outMs) {
  const rig = await start({ ...STOCK_ENV, EV3_CONNECTION: 'serial:COM5' });
  const { clock, brick, hid, states } = rig;
  const link = { outMs, backMs, isHubAlive: true, pausedUntil: 0 };
  const way = (delayMs: () => number) => {
    let due = 0;
    return (step: () => void) => {
      due = Math.max(due, Math.max(clock.now(), link.pausedUntil) + delayMs());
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
  const pause = (afterMs: number, ms: number) => clock.after(afterMs, () => (link.pausedUntil = clock.now() + ms));
  return { ...rig, link, lastDrivenIn, pause };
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

    expect(await clientSide.check?.(call as never, { env: {}, distFolder: '' })).toMatchObject({
      status: 'failed',
      title: 'The link to the EV3 is too slow to drive it',
    });

    for (const slower of [{ outMs: 300 }, { backMs: 300 }, { outMs: 130, backMs: 130 }]) {
      Object.assign(link, { outMs: BLUETOOTH_MS, backMs: BLUETOOTH_MS });
      expect(await call('ev3_turn', { degrees: 10 })).toMatchObject({ ok: true });
      clock.after(500, () => Object.assign(link, slower));
      await expectFailure(call('ev3_drive_distance', { distance_cm: 80 }), 'LINK_TOO_SLOW');
    }
  });

  test.each([50, 65, 90])('%i ms away, a joint keeps within 5° of its soft limits', async (delayMs) => {
    const { call, clock, brick } = await startFar(delayMs);
    for (const port of ['A', 'D'] as const) {
      await call('ev3_set_joint', { name: port, port, min_degrees: 0, max_degrees: 90 });
      let furthest = 0;
      const watch = () => {
        furthest = Math.max(furthest, Math.abs(brick.update().motors[port].position - 45) - 45);
        clock.after(10, watch);
      };
      watch();
      for (const power of [8, 15, 80])
        for (const degrees of [90, 0])
          expect(await call('ev3_move_joint', { name: port, degrees, power })).toMatchObject({ ok: true });
      expectNear(furthest, 0, 5);
    }
  });

  test('four joints with limits move at once', async () => {
    const { call, brick } = await startFar(BLUETOOTH_MS);
    const ports = ['A', 'B', 'C', 'D'] as const;
    for (const port of ports) await call('ev3_set_joint', { name: port, port, min_degrees: 0, max_degrees: 90_000 });
    const move = { ports: [...ports], powers: [8, 8, 8, 8], degrees: [90, 90, 90, 90] };
    expect(await call('ev3_move_motors_relative', move)).toMatchObject({ ok: true });
    for (const port of ports) expectNear(brick.update().motors[port].position, 90, 5);
  });

  test.each([50, 70, 90])('%i ms away, a slow medium motor does not surge', async (delayMs) => {
    const { call, clock, brick } = await startFar(delayMs);
    for (const power of [10, 12, 15]) {
      await call('ev3_run_motors', { ports: ['A'], powers: [power] });
      await clock.advance(1000);
      for (let sample = 0; sample < 40; sample++) {
        await clock.advance(50);
        expectNear(brick.update().motors.A.speed, 15.9 * power, 4 * power);
      }
    }
  });

  test.each([
    [50, 0],
    [50, 250],
    [90, 0],
    [15, 600],
  ])('%i ms away and with pauses of %i, homing finds only the real end stop', async (delayMs, pauseMs) => {
    const { call, person, brick, pause } = await startFar(delayMs);
    for (const port of ['A', 'D'] as const) {
      const motor = Object.assign(brick.motors[port], { endStops: [-100, 400] });
      await call('ev3_set_joint', { name: port, port, min_degrees: 0, max_degrees: 300, home: 'end_stop' });
      await person('ev3_open', { connection: 'serial:COM5' });
      for (let at = 0; at < 600; at += 90) {
        motor.position = 0;
        for (const later of [0, pauseMs + 150]) pause(at + later, pauseMs);
        const { position_degrees } = await person('ev3_home_joint', { name: port });
        expectNear(position_degrees, motor.position + 100, 3);
      }
    }
  });

  test.each([15, 50, 90])('%i ms away, a motor that is blocked still stalls', async (delayMs) => {
    const { call, clock, brick } = await startFar(delayMs);
    await call('ev3_battery');
    brick.motors.B.endStops = [0, 0];
    for (const speed_pct of [3, 30, 80]) {
      const from = clock.now();
      expect(await call('ev3_move_motor', { port: 'B', degrees: 400, speed_pct })).toMatchObject({ reason: 'stalled' });
      expect(clock.now() - from).toBeLessThan(900 + 14 * delayMs);
    }
  });

  test.each([BLUETOOTH_MS, 60])('%i ms away, so does one that is blocked just before its target', async (delayMs) => {
    const { call, brick } = await startFar(delayMs);
    for (const degrees of [5, 6, 8]) {
      const { position } = brick.update().motors.B;
      brick.motors.B.endStops = [position, position];
      expect(await call('ev3_move_motor', { port: 'B', degrees })).toMatchObject({ reason: 'stalled' });
    }
  });

  test.each([
    [BLUETOOTH_MS, 80, 8, 1000],
    [75, 1, 400, 2000],
    [75, 80, 8, 2000],
    [100, 80, 8, 2500],
  ])('%i ms away, a gentle push at %i towards %i° ends within %i ms', async (delayMs, power, degrees, mostMs) => {
    const { call, first, clock, brick } = await startFar(delayMs);
    await call('ev3_battery');
    brick.motors.B.endStops = [0, 0];
    const moving = first.call('ev3_move_motors_relative', { ports: ['B'], powers: [power], degrees: [degrees] });
    const driven: number[] = [];
    for (let ms = 0; ms < 4000; ms += 10) {
      await clock.advance(10);
      if (brick.update().motors.B.state === 'driven') driven.push(ms);
    }
    expect(await clock.run(moving)).toMatchObject({ reason: 'stalled' });
    expect(Math.max(...driven) - Math.min(...driven)).toBeLessThan(mostMs);
  });

  test('a slow timed move against a wall is no success', async () => {
    const { call, brick } = await startFar(90);
    brick.motors.B.endStops = [0, 0];
    expect(await call('move_forward', { speed_pct: 10 })).toMatchObject({ reason: 'stalled' });
  });

  test('a pause is no stall, and a timed move that loses much to one says so', async () => {
    const { call, pause } = await startFar(15);
    await call('ev3_battery');
    for (let at = 40; at < 900; at += 70) {
      pause(at, 600);
      expect(await call('ev3_turn', { degrees: 90 }), `${at} ms`).toMatchObject({ ok: true });
      await call('ev3_battery');
    }
    pause(200, 250);
    expect(await call('move_forward', { duration_s: 1 })).toMatchObject({ ok: true });
    pause(200, 900);
    expect(await call('move_forward', { duration_s: 1 })).toMatchObject({
      ok: false,
      note: expect.stringMatching(/link paused.*only 0\.4 of 1 s/),
    });
    await call('ev3_set_joint', { name: 'arm', port: 'D', min_degrees: 0, max_degrees: 900 });
    pause(200, 900);
    expect(await call('ev3_move_motor', { port: 'D', duration_s: 1 })).toMatchObject({ reason: 'stopped' });
  });

  test.each([15, 100])(
    '%i ms away, timed moves go their whole way, and the self-test shows 250 ms',
    async (delayMs) => {
      const { call, person } = await startFar(delayMs);
      await call('ev3_battery');
      for (const duration_s of [0.15, 0.19, 0.3, 1]) {
        const { ok, left_degrees } = await call('move_forward', { duration_s });
        expect(ok).toBe(true);
        // The first 20° go on getting up to speed.
        expectNear(left_degrees, 410 * duration_s - 20, 30);
      }
      await person('ev3_open', { connection: 'serial:COM5' });
      expect(await person('ev3_test_silence', { port: 'D' })).toMatchObject({ ok: true, braked_after_ms: 245 });
    },
  );

  test('a pause does not make a later press STOP', async () => {
    const { call, clock, brick, pause } = await startFar(15);
    await call('ev3_battery');
    pause(800, 900);
    await call('move_forward');
    await clock.advance(1100);
    brick.wasReleased = true;
    await clock.advance(600);
    expect(await call('move_forward')).toMatchObject({ ok: true });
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

  test.each(['stop', 'ev3_stop_motors'] as const)('nothing is driven after %s, also by a slow link', async (tool) => {
    const { call, host, inTime, clock, link, lastDrivenIn } = await startFar(15);
    const near = inTime(host(STOCK_ENV, 'near'));
    await near('ev3_battery');
    for (const phase of [0, 10, 20, 30]) {
      link.outMs = 15;
      await call('ev3_run_motors', { ...RUN, powers: [20, 20] });
      await clock.advance(500 + phase);
      link.outMs = 170;
      await clock.advance(30);
      expect(await near(tool, tool === 'stop' ? {} : { ports: RUN.ports })).toMatchObject({ at_rest: true });
      expect(await lastDrivenIn(400)).toBe(0);
    }
  });

  test('a tap is STOP also if the link that does not drive hears of it', async () => {
    const { call, host, inTime, brick } = await startFar(90);
    const near = inTime(host(STOCK_ENV, 'near'));
    await near('ev3_battery');
    await call('ev3_run_motors', RUN);
    brick.wasReleased = true;
    await near('ev3_battery');
    await expectFailure(call('move_forward'), 'STOP_LATCHED');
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
