// An EV3 with LEGO's firmware, on its simulator and in virtual time. The robot layer's own suite runs on it too.
import { describe, expect, test } from 'vitest';
import { clientSide } from '#main/devices/ev3/client-side';
import { PortType } from '#main/devices/ev3/stock/protocol/parts';
import { SimulatedStockEv3 } from '#main/devices/ev3/stock/simulator/brick';
import { SimulatedSensor } from '#main/devices/ev3/stock/simulator/sensor';
import { expectFailure, expectNear } from '../driver/expectations.suite';
import { PROGRAM, STOCK_ENV } from '../support/ev3-stock';
import { BLUETOOTH_MS, RUN, start } from '../support/ev3-stock-rig';

describe('which brick', () => {
  test.each([
    {},
    { EV3_CONNECTION: 'usb' },
    { EV3_CONNECTION: 'usb', EV3_DRY_RUN: '1' },
    { EV3_CONNECTION: 'nonsense' },
  ])('a host that tells the hub %j stays a dry run, also while the window drives a brick', async (env) => {
    const { call, person, hid, brick } = await start(env);
    expect(await call('move_forward')).toMatchObject({ ok: true, dry_run: true });
    expect(hid.sent).toEqual([]);
    await person('ev3_open', { connection: 'usb' });
    expect(await call('move_forward')).toMatchObject({ ok: true, dry_run: true });
    expect(brick.update().motors.B.position).toBe(0);
    expect(await person('move_forward')).toMatchObject({ ok: true, dry_run: false });
    expectNear(brick.update().motors.B.position, 400, 20);
  });

  test('several need a serial, and a host stays with its first', async () => {
    const { call, host, inTime, hid, brick, clock } = await start();
    const other = Object.assign(new SimulatedStockEv3(clock), { serial: '001653FFFFFF' });
    hid.bricks = [brick, other];
    await expectFailure(call('ev3_battery'), 'SEVERAL_BRICKS', /usb:0016530A0B0C, usb:001653FFFFFF/);
    hid.bricks = [brick];
    await expectFailure(
      inTime(host({ EV3_CONNECTION: 'usb:001653ffffff' }))('ev3_battery'),
      'BRICK_NOT_FOUND',
      /only usb:0016530A0B0C/,
    );
    await call('ev3_battery');
    hid.pullCable();
    hid.bricks = [other];
    await expectFailure(call('move_forward'), 'BRICK_CHANGED', /001653FFFFFF/);
    expect(await call('stop')).toMatchObject({ at_rest: true });
    expect(await inTime(host())('move_forward')).toMatchObject({ ok: true });
  });

  test('two names for one brick share its connection and its motors', async () => {
    const { call, person, host, inTime, hid, brick } = await start();
    await call('ev3_run_motors', RUN);
    const rival = inTime(host({ EV3_CONNECTION: `usb:${brick.serial}` }, 'rival'));
    await expectFailure(rival('move_forward'), 'PORT_BUSY');
    await rival('stop');
    await person('ev3_disconnect');
    expect(await rival('move_forward')).toMatchObject({ ok: true });
    expect(hid.open.size).toBe(1);
  });

  const lego = (productId: number, productName?: string) => ({
    bricks: [],
    others: [{ vendorId: 0x694, productId, productName }],
  });
  test.each([
    [{ bricks: [] }, 'No EV3 was found', /^BRICK_NOT_FOUND.*marked PC/],
    [lego(2, 'NXT'), 'No EV3 was found', /^BRICK_NOT_FOUND/],
    [{ refusal: 'forbidden' }, 'This user may not open the EV3', /^ACCESS_DENIED.*hidraw.*udevadm/],
    [{ refusal: 'busy' }, 'Another program has the EV3', /^BRICK_IN_USE.*Classroom/],
    [lego(5, 'EV3'), 'Another program has the EV3', /^BRICK_IN_USE.*taken the EV3 over/],
    [lego(6), 'The EV3 is in firmware-update mode', /^FIRMWARE_UPDATE_MODE/],
    [lego(5, 'EV3+ev3dev'), "The EV3 does not run LEGO's firmware", /^OTHER_FIRMWARE.*runs ev3dev/],
    [
      lego(5, 'LEGO MINDSTORMS EV3 + Pybricks'),
      "The EV3 does not run LEGO's firmware",
      /^OTHER_FIRMWARE.*runs Pybricks/,
    ],
    [{ reportBytes: 64 }, 'The EV3 cannot be used', /USB 1\.1/],
    [{ passes: () => false }, 'No EV3 was found', /opens, but no EV3/],
  ])('doctor tells %j apart', async (state, title, next) => {
    const { call, hid } = await start();
    Object.assign(hid, state);
    const check = await clientSide.check?.(call as never, { env: {}, distFolder: '' });
    expect(check).toEqual({ status: 'failed', title, next: expect.stringMatching(next) });
    expect(hid.open.size).toBe(0);
  });

  test("a stale reply is dropped, and another program's replies end the connection", async () => {
    const { call, hid, clock } = await start();
    const overhear = () => hid.open.forEach((device) => device.emit('data', Buffer.from('03002a0002', 'hex')));
    await call('ev3_battery');
    overhear();
    expect(await call('ev3_battery')).toMatchObject({ volts: 7.9 });
    clock.after(100, () => [1, 2].forEach(overhear));
    await expectFailure(call('move_forward'), 'BRICK_IN_USE');
  });
});

describe('safety', () => {
  test.each([2, BLUETOOTH_MS])(
    '%i ms away, a run is steady, and brakes within 250 ms of a killed hub',
    async (delayMs) => {
      const { call, look, clock, brick, hid, states, untilBraked } = await start(STOCK_ENV, delayMs);
      for (const phase of [0, 9, 17, 26, 34, 43, 51, 60, 68]) {
        hid.passes = () => true;
        await call('ev3_run_motors', RUN);
        await clock.advance(300 + phase);
        for (let sample = 0; sample < 20; sample++) {
          look();
          await clock.advance(25);
          expectNear(brick.update().motors.B.speed, 604, 30);
        }
        hid.passes = () => false;
        expect(await untilBraked()).toBeLessThanOrEqual(250);
        expect(states()).toEqual(['coasting', 'holding', 'holding', 'coasting']);
        await clock.advance(3000);
      }
      hid.passes = () => true;
      await call('ev3_battery');
      expect(states()).not.toContain('driven');
    },
  );

  test('over Bluetooth, moves arrive and keep to a soft limit', async () => {
    const { call, clock, brick } = await start(STOCK_ENV, BLUETOOTH_MS);
    expect(await call('ev3_drive_to', { x_cm: 20, y_cm: 20, heading_degrees: 0 })).toMatchObject({ ok: true });
    await call('ev3_set_joint', { name: 'arm', port: 'A', min_degrees: 0, max_degrees: 180 });
    await call('ev3_run_motors', { ports: ['A'], powers: [80] });
    let furthest = 0;
    for (let ms = 0; ms < 1500; ms += 10) {
      await clock.advance(10);
      furthest = Math.max(furthest, brick.update().motors.A.position);
    }
    expectNear(furthest, 180, 5);
  });

  test('a pulled cable fails the move, and the pose is not guessed', async () => {
    const { call, clock, hid, brick } = await start();
    clock.after(400, () => hid.pullCable());
    await expectFailure(call('ev3_drive_distance', { distance_cm: 50 }), 'DISCONNECTED');
    await clock.advance(1000);
    hid.bricks = [brick];
    expect((await call('ev3_robot_pose')).note).toMatch(/lost its counters/);
  });

  test('a stop does not wait for a lost reply, and no start follows it', async () => {
    const { call, first, clock, hid, states, untilBraked } = await start();
    await call('ev3_run_motors', RUN);
    await clock.advance(200);
    hid.passes = (packet) => packet.includes(Buffer.from('a3000f01', 'hex'));
    await clock.advance(70);
    const stop = first.call('stop');
    expect(await untilBraked()).toBeLessThanOrEqual(15);
    hid.passes = () => true;
    for (let ms = 0; ms < 100; ms++) await clock.advance(1).then(() => expect(states()).not.toContain('driven'));
    expect(await clock.run(stop)).toMatchObject({ at_rest: true });
  });

  test('nor does the stop of some motors wait for a lost reply', async () => {
    const { call, first, clock, hid, untilBraked } = await start();
    await call('ev3_run_motors', RUN);
    await clock.advance(200);
    hid.passes = (packet) => packet.includes(Buffer.from('a3000601', 'hex'));
    await clock.advance(50);
    const stop = first.call('ev3_stop_motors', { ports: RUN.ports });
    expect(await untilBraked()).toBeLessThanOrEqual(15);
    hid.passes = () => true;
    expect(await clock.run(stop)).toMatchObject({ at_rest: true });
  });

  test('after a pulled cable the brick lets its motors go by itself, and nothing resumes', async () => {
    const { call, clock, hid, brick, states } = await start();
    await call('ev3_run_motors', RUN);
    await clock.advance(3000);
    hid.pullCable();
    await clock.advance(800);
    expect(states()).toEqual(['coasting', 'holding', 'holding', 'coasting']);
    const { position } = brick.motors.B;
    await clock.advance(210);
    expect([new Set(states()), brick.spare]).toEqual([new Set(['coasting']), undefined]);
    hid.bricks = [brick];
    await call('ev3_battery');
    await clock.advance(1000);
    expectNear(brick.update().motors.B.position, position, 1);
  });

  test('wherever in a move or a stop the link dies, no motor is held 3 s later', async () => {
    const { call, first, clock, hid, states } = await start();
    const calls = [() => first.call('ev3_turn', { degrees: 10 }), () => first.call('stop')];
    const seen = new Set<string>();
    for (const begin of calls)
      for (let ms = 1; ms < 400; ms += 3 + Math.floor(ms / 4)) {
        hid.passes = () => true;
        await call('ev3_battery');
        const ended = begin().catch(() => {});
        await clock.advance(ms);
        hid.passes = () => false;
        await clock.advance(400);
        for (const state of states()) seen.add(state);
        await clock.advance(2600);
        expect(new Set(states()), `after ${ms} ms`).toEqual(new Set(['coasting']));
        await clock.run(ended);
      }
    expect(seen).toContain('holding');
  });

  test('the release leaves alone what a program or another computer does with the motors', async () => {
    const { call, clock, hid, brick, states } = await start();
    await call('ev3_turn', { degrees: 10 });
    brick.motors.B.stop(true);
    await clock.advance(3000);
    expect(states()[1]).toBe('holding');

    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    await call('ev3_run_motors', RUN);
    hid.pullCable();
    await clock.advance(300);
    brick.update().startProgram('../prjs/a/go.rbf');
    brick.motors.B.stop(true);
    await clock.advance(3000);
    expect([states()[1], brick.spare]).toEqual(['holding', undefined]);
  });

  test('a brick that cannot take the release timer is read and stopped, but not driven', async () => {
    const { call, brick, hid } = await start();
    brick.storage.put('../prjs/a/b.txt', Buffer.alloc(1000));
    brick.storage.capacity = 1000;
    await expectFailure(call('move_forward'), 'NO_SPACE', /lets its motors go.*Delete projects/);
    expect(await call('stop')).toMatchObject({ at_rest: true });
    await call('ev3_delete_file', { name: 'a/b.txt' });
    expect(await call('move_forward')).toMatchObject({ ok: true });

    hid.pullCable();
    brick.restart();
    Object.assign(hid, { bricks: [Object.assign(brick, { startSpare() {} })] });
    await expectFailure(call('move_forward'), 'BRICK_ERROR', /did not start/);
    expectNear(brick.update().motors.B.count, 0, 1);
  });

  test('a brick that a program kept busy when it was connected is driven once that ends', async () => {
    const { call, brick } = await start();
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    brick.startProgram('../prjs/a/go.rbf');
    await expectFailure(call('move_forward'), 'PROGRAM_RUNNING');
    brick.endProgram();
    expect(await call('move_forward')).toMatchObject({ ok: true });
  });

  test("another program's hold is left alone, and so is a wheel that stands in a run", async () => {
    const { call, clock, brick, states } = await start();
    brick.motors.A.stop(true);
    await call('ev3_drive_sync', { left_port: 'B', right_port: 'C', power: 40, turn_ratio: 50 });
    await clock.advance(8000);
    expect(states()[0]).toBe('holding');
    expect(states().slice(1, 3)).not.toContain('coasting');
  });

  test('a brake that never shows rest does not hold for ever', async () => {
    const { call, clock, brick, states } = await start();
    const shake = () => {
      brick.update().motors.A.position += 5;
      clock.after(10, shake);
    };
    shake();
    await expectFailure(call('stop'), 'STOP_UNCONFIRMED');
    expect(states()[0]).toBe('holding');
    await clock.advance(4000);
    expect(new Set(states())).toEqual(new Set(['coasting']));
  });

  test('a stop brakes, confirms rest and then lets go, and so does a move', async () => {
    const { call, first, clock, states } = await start();
    await call('ev3_run_motors', RUN);
    await clock.advance(300);
    const stop = first.call('stop');
    await clock.advance(20);
    expect(new Set(states())).toEqual(new Set(['holding']));
    await clock.run(stop);
    expect(new Set(states())).toEqual(new Set(['coasting']));
    await call('ev3_turn', { degrees: 45 });
    expect(new Set(states())).toEqual(new Set(['coasting']));
  });

  test('a button is STOP only while the brick is driven', async () => {
    const { call, clock, brick, untilBraked, activity } = await start();
    brick.pressed.add(2).add(6);
    expect(await call('ev3_read_buttons')).toMatchObject({ pressed: ['center', 'back'] });
    clock.after(300, () => brick.releaseButtons());
    expect(await call('move_forward')).toMatchObject({ ok: true });
    await clock.advance(600);
    brick.pressed.add(2);
    await call('ev3_read_buttons');
    brick.releaseButtons();
    await call('ev3_run_motors', RUN);
    await clock.advance(200);
    brick.pressed.add(1);
    expect(await untilBraked()).toBeLessThan(60);
    await expectFailure(call('move_forward'), 'STOP_LATCHED');
    expect(activity).toContainEqual(expect.objectContaining({ caller: "EV3's button", action: 'STOP' }));
  });

  test('a tap before a move is no STOP, and one beside a program is left for that program', async () => {
    const { call, clock, brick } = await start();
    await call('ev3_battery');
    brick.wasReleased = true;
    expect(await call('move_forward')).toMatchObject({ ok: true });
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    await call('ev3_start_program', { name: 'a/go.rbf' });
    brick.wasReleased = true;
    await clock.advance(1000);
    expect(brick.wasReleased).toBe(true);
  });

  test('nothing moves while a warning on the brick hides its buttons', async () => {
    const { call, clock, brick, states } = await start();
    const tap = (button: number) => {
      brick.pressed.add(button);
      brick.releaseButtons();
    };
    clock.after(300, () => brick.warn(0x04));
    await expectFailure(call('move_forward'), 'WARNING_SHOWN', /an empty battery.*centre button/);
    expect(states()).not.toContain('driven');
    // Its message outlasts its cause.
    brick.warnings = 0;
    tap(3);
    await clock.advance(1000);
    for (const tool of ['move_forward', 'ev3_read_buttons'] as const) await expectFailure(call(tool), 'WARNING_SHOWN');
    await expectFailure(call('ev3_show_text', { text: 'Hi' }), 'WARNING_SHOWN');
    expect(await call('robot_status')).toMatchObject({ hindrance: { code: 'WARNING_SHOWN' } });
    expect(await call('stop')).toMatchObject({ at_rest: true });
    // These two have no message.
    brick.warnings = 0xc0;
    tap(2);
    expect(await call('move_forward')).toMatchObject({ ok: true });
  });

  test('a program that fails at once is not reported as finished', async () => {
    const { call, brick } = await start();
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    brick.startProgram = () => brick.warn(0x10);
    await expectFailure(call('ev3_start_program', { name: 'a/go.rbf' }), 'WARNING_SHOWN', /a program that failed/);
    Object.assign(brick, { warnings: 0, showsWarning: false });
    expect(await call('move_forward')).toMatchObject({ ok: true });
  });

  test('a button that was down before a move is STOP if it stays down', async () => {
    const { call, brick, untilBraked } = await start();
    brick.pressed.add(2);
    await call('ev3_run_motors', RUN);
    expectNear(await untilBraked(), 430, 40);
    await expectFailure(call('move_forward'), 'STOP_LATCHED');
  });

  test.each([2, BLUETOOTH_MS, 100])('%i ms away, a press at any moment of a path is STOP', async (delayMs) => {
    const { call, hub, clock, brick } = await start(STOCK_ENV, delayMs);
    await call('ev3_battery');
    const terminal = hub.join({ name: 'terminal', role: 'person', env: {}, memory: {} });
    for (let ms = 100 + 6 * delayMs; ms < 1400 + 20 * delayMs; ms += 70 + 3 * delayMs) {
      await call('ev3_robot_pose', { reset: true });
      clock.after(ms, () => brick.pressed.add(2));
      clock.after(ms + 30, () => brick.releaseButtons());
      expect(await call('ev3_drive_to', { x_cm: 0, y_cm: 60 }), `${ms} ms`).toMatchObject({ reason: 'stopped' });
      await clock.advance(1000);
      await clock.run(hub.release(terminal));
    }
  });

  test('a hub that was frozen does not set the robot off again', async () => {
    const { call, first, clock, brick, states } = await start();
    const results = [];
    for (const begin of [
      () => first.call('ev3_run_motors', RUN),
      () => first.call('move_forward', { duration_s: 5 }),
    ]) {
      const begun = begin();
      await clock.advance(420);
      clock.holdUp(2000);
      const { position } = brick.update().motors.B;
      await clock.advance(500);
      expect(states()).not.toContain('driven');
      expectNear(brick.motors.B.position, position, 2);
      results.push(await clock.run(begun));
    }
    expect(results).toMatchObject([{ ok: true }, { reason: 'stopped', note: expect.stringMatching(/paused/) }]);
    await call('ev3_run_motors', RUN);
    await clock.advance(420);
    clock.holdUp(500);
    await clock.advance(500);
    expect(states()).toContain('driven');
  });

  test("nothing moves or starts while the brick's editor is open, and a stop leaves that open", async () => {
    const { call, brick } = await start();
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    await call('move_forward');
    brick.isEditorOpen = true;
    await expectFailure(call('move_forward'), 'PROGRAM_RUNNING', /Brick Program/);
    await expectFailure(call('ev3_start_program', { name: 'a/go.rbf' }), 'PROGRAM_RUNNING');
    brick.startProgram('../prjs/a/go.rbf');
    brick.loaded = '';
    expect(await call('stop')).toMatchObject({ at_rest: true });
    // The real one would keep each image that it loaded and did not start.
    expect(brick).toMatchObject({ program: undefined, isEditorOpen: true, loaded: '' });
    brick.isEditorOpen = false;
    expect(await call('move_forward')).toMatchObject({ ok: true });
  });

  test('a gripper that squeezes gets the power that it asked for, and not all', async () => {
    const { call, clock, brick } = await start();
    brick.motors.A.endStops = [0, 20];
    const powers: number[] = [];
    for (const ms of [700, 1500, 2500]) clock.after(ms, () => powers.push(brick.update().motors.A.power));
    const move = { ports: ['A' as const], powers: [35], degrees: [900], stall_timeout_seconds: 3 };
    expect(await call('ev3_move_motors_relative', move)).toMatchObject({ reason: 'stalled' });
    expect(powers).toEqual([35, 35, 35]);
  });

  const OBSTACLES = {
    wall: { endStops: [0, 200] },
    'wall from the start': { endStops: [0, 0] },
    spring: { load: (position: number) => Math.max(0, position - 100) / 2 },
  };
  test.each([2, BLUETOOTH_MS])('%i ms away, no obstacle ever gets much more than the power', async (delayMs) => {
    const { call, clock, brick } = await start(STOCK_ENV, delayMs);
    let most = 0;
    const watch = () => {
      most = Math.max(most, brick.update().motors.B.power);
      clock.after(4, watch);
    };
    watch();
    for (const [name, obstacle] of Object.entries(OBSTACLES))
      for (const power of [10, 30, 50]) {
        most = 0;
        Object.assign(brick.motors.B, { position: 0, endStops: [0, Infinity], load: () => 0 }, obstacle);
        const move = { ports: ['B' as const], powers: [power], degrees: [2000] };
        expect(await call('ev3_move_motors_relative', move)).toMatchObject({ reason: 'stalled' });
        expect(most, `${name} at ${power}`).toBeLessThanOrEqual(1.5 * Math.max(30, power) + 3);
        expect(most, `${name} at ${power}`).toBeGreaterThanOrEqual(Math.max(30, power));
      }
  });

  test('nor does a motor that is blocked just as the link dies', async () => {
    const { call, clock, brick, hid } = await start();
    for (const port of ['A', 'B'] as const)
      for (const power of [3, 6, 10, 14, 20, 30, 50]) {
        const motor = Object.assign(brick.motors[port], { endStops: [-Infinity, Infinity] });
        hid.passes = () => true;
        await call('ev3_run_motors', { ports: [port], powers: [power] });
        await clock.advance(600);
        hid.passes = () => false;
        motor.endStops = [-Infinity, brick.update().motors[port].position];
        for (let ms = 0; ms < 260; ms += 4) {
          await clock.advance(4);
          const most = 1.5 * Math.max(30, power) + 3;
          expect(brick.update().motors[port].power, `${port} at ${power}`).toBeLessThanOrEqual(most);
        }
        await clock.advance(3000);
      }
  });

  test.each([
    ['a weak battery', { strength: 0.75 }],
    ['a strong one', { strength: 1.15 }],
    ['a weight', { load: () => 20 }],
  ])('with %s, a motor keeps its speed and lands', async (_, state) => {
    const { call, clock, brick } = await start();
    for (const port of ['A', 'B'] as const) {
      const motor = Object.assign(brick.motors[port], state);
      for (const target of [400, 380, 390, 0]) {
        const move = { ports: [port], powers: [50], target_degrees: [target] };
        expect(await call('ev3_move_motors_absolute', move), `${port} to ${target}`).toMatchObject({ ok: true });
        expectNear(motor.position, target, 5);
      }
    }
    await call('ev3_run_motors', { ports: ['B'], powers: [60] });
    await clock.advance(2000);
    expectNear(brick.update().motors.B.speed, 604, 15);
  });

  test('a slow motor lifts a load that first pulls it back', async () => {
    const { call, brick } = await start();
    brick.motors.B.load = () => 20;
    expect(await call('ev3_move_motor', { port: 'B', degrees: 60, speed_pct: 8 })).toMatchObject({ ok: true });
  });

  test.each([2, BLUETOOTH_MS])('%i ms away, a medium motor runs as slowly as it is told', async (delayMs) => {
    const { call, clock, brick } = await start(STOCK_ENV, delayMs);
    for (const power of [5, 7, 10, 13]) {
      await call('ev3_run_motors', { ports: ['A'], powers: [power] });
      await clock.advance(1000);
      const { position } = brick.update().motors.A;
      await clock.advance(1000);
      expectNear(brick.update().motors.A.position - position, 15.9 * power, 1.6 * power);
    }
  });

  test.each([
    ['move_forward', 1],
    ['move_backward', 1],
    ['turn_left', -1],
  ] as const)('under unequal loads, %s keeps the wheels in step', async (tool, way) => {
    const { call, brick } = await start();
    brick.motors.C.strength = 0.8;
    expect(await call(tool, { duration_s: 2 })).toMatchObject({ ok: true });
    const { B, C } = brick.update().motors;
    expectNear(Math.abs(B.position), 800, 60);
    expectNear(B.position, way * C.position, 5);
  });

  test("another program's polarity does not reverse a move", async () => {
    const { call, brick } = await start();
    brick.motors.B.polarity = -1;
    expect(await call('ev3_move_motor', { port: 'B', degrees: 90 })).toMatchObject({ ok: true });
    expectNear(brick.update().motors.B.position, 90, 5);
  });

  test('a replug or a program between two calls costs a joint its home', async () => {
    const { call, person, clock, brick } = await start();
    await call('ev3_set_joint', { name: 'arm', port: 'A', min_degrees: 0, max_degrees: 90 });
    brick.storage.put('../prjs/a/a.rbf', PROGRAM);
    const changes = [
      [() => (brick.motors.A.type = PortType.empty), () => (brick.motors.A.type = 8)],
      [() => brick.startProgram('../prjs/a/a.rbf'), () => brick.endProgram()],
    ];
    for (const steps of changes) {
      await person('ev3_home_joint', { name: 'arm' });
      await call('ev3_move_joint', { name: 'arm', degrees: 40 });
      for (const step of steps) {
        await clock.advance(300);
        step();
      }
      await expectFailure(call('ev3_move_joint', { name: 'arm', degrees: 80 }), 'NO_REFERENCE');
    }
  });
});

describe('parts', () => {
  test('a profile is saved and read while a motor is not plugged in', async () => {
    const { call, brick } = await start();
    await call('ev3_set_joint', { name: 'arm', port: 'A' });
    brick.motors.A.type = brick.motors.C.type = PortType.empty;
    const saved = await call('ev3_set_robot_profile', { wheel_diameter_mm: 43 });
    expect(saved).toMatchObject({ ok: true, wheel_diameter_mm: 43, joints: [{ name: 'arm' }] });
    expect(JSON.stringify(await call('ev3_get_robot_profile'))).not.toContain('position_degrees');
  });

  test.each([
    [16, 'touch', 'lego-ev3-touch', 0],
    [1, 'touch', 'lego-nxt-touch', 0],
    [29, 'color', 'lego-ev3-color', 6],
    [29, 'ambient_light', 'lego-ev3-color', 9],
    [4, 'color', 'lego-nxt-color', 6],
    [2, 'ambient_light', 'lego-nxt-light', 9],
    [30, 'ultrasonic', 'lego-ev3-us', 100],
    [5, 'ultrasonic', 'lego-nxt-us', 100],
    [32, 'gyro', 'lego-ev3-gyro', 0],
    [33, 'infrared', 'lego-ev3-ir', 100],
  ] as const)('type %i reads %s', async (type, sensor_type, driver, value) => {
    const { call, brick } = await start();
    brick.sensors[4] = new SimulatedSensor(type);
    expect(await call('ev3_read_sensor', { port: 4, sensor_type })).toMatchObject({ driver, value, dry_run: false });
  });

  test('a stop passes the second that the infrared sensor takes to change its mode', async () => {
    const { call, first, clock, brick, untilBraked } = await start();
    brick.sensors[2] = Object.assign(new SimulatedSensor(33), { values: [5, 40, 0, NaN, 0, NaN, 0, NaN] });
    await call('ev3_run_motors', RUN);
    const reading = first.call('ev3_read_sensor', { port: 2, mode: 'ir-seek' });
    await clock.advance(300);
    const stop = first.call('stop');
    expect(await untilBraked()).toBeLessThan(10);
    expect((await clock.run(reading)).values).toEqual([5, 40, 0, -128, 0, -128, 0, -128]);
    await clock.run(stop);
  });

  test('a port without a part says what the brick knows', async () => {
    const { call, brick, clock } = await start();
    brick.sensors = { 2: new SimulatedSensor(PortType.error), 3: new SimulatedSensor(PortType.detecting) };
    brick.motors.D.type = PortType.error;
    for (const [index, cause] of [/Check the cable/, /a motor, which belongs/, /Wait two seconds/].entries())
      await expectFailure(call('ev3_read_sensor', { port: index + 1 }), 'SENSOR_ERROR', cause);
    await expectFailure(call('ev3_move_motor', { port: 'D' }), 'MOTOR_NOT_FOUND', /only on A, B, C.*a sensor/);
    clock.after(300, () => (brick.motors.C.type = PortType.empty));
    await expectFailure(call('move_forward'), 'MOTOR_NOT_FOUND', /Motor C.*lost contact/);
  });

  test('the light, the screen and the speaker say what they really did', async () => {
    const { call, first, brick, clock } = await start();
    expect(await call('ev3_set_leds', { color: 'yellow', side: 'left' })).toMatchObject({
      color: 'orange',
      side: 'both',
      note: expect.stringMatching(/one light/),
    });
    await call('ev3_show_text', { text: 'Hello\nworld' });
    expect(await call('beep', { frequency_hz: 100 })).toMatchObject({ frequency_hz: 250 });
    expect(brick).toMatchObject({ light: 3, screen: ['Hello', 'world'], sound: { what: 250, volume: 50 } });
    await expectFailure(call('ev3_speak', { text: 'Hi' }), 'OTHER_FIRMWARE', /ev3_show_text/);
    await expectFailure(call('beep', { file: 'a/hi.rsf' }), 'FILE_NOT_FOUND');
    brick.storage.put('../prjs/a/hi.rsf', Buffer.alloc(8000));
    const from = clock.now();
    await call('beep', { file: 'a/hi.rsf' });
    expectNear(clock.now() - from, 1080, 80);
    const long = expectFailure(first.call('beep', { duration_ms: 5000 }), 'CANCELLED');
    await clock.advance(100);
    await call('stop');
    await clock.run(long);
    expect(brick.sound).toBeUndefined();
  });
});

describe('files and programs', () => {
  test('files of any length are written, listed, read and deleted, and leave no handle open', async () => {
    const { call, brick } = await start();
    for (const size of [0, 999, 1000, 2001]) {
      const content = 'abcdefg'.repeat(300).slice(0, size);
      await call('ev3_write_file', { name: 'My robot/log.csv', content, overwrite: true });
      expect(await call('ev3_read_file', { name: 'My robot\\log.csv' })).toMatchObject({ content, truncated: false });
    }
    expect(await call('ev3_read_file', { name: 'My robot/log.csv', max_bytes: 3 })).toMatchObject({
      content: 'abc',
      size_bytes: 2001,
      truncated: true,
    });
    await expectFailure(call('ev3_write_file', { name: 'My robot/log.csv', content: '' }), 'FILE_EXISTS');
    for (let count = 0; count < 40; count++) brick.storage.put(`../prjs/v1.2/${count}.rtf`, Buffer.alloc(count));
    expect((await call('ev3_read_file', { name: 'v1.2' })).files).toEqual(
      Array.from({ length: 40 }, (_, size_bytes) => ({ name: `${size_bytes}.rtf`, size_bytes })),
    );
    await expectFailure(call('ev3_delete_file', { name: 'My robot' }), 'BRICK_ERROR', /not empty/);
    for (const name of ['My robot/log.csv', 'My robot/']) await call('ev3_delete_file', { name });
    await expectFailure(call('ev3_delete_file', { name: 'My robot/log.csv' }), 'FILE_NOT_FOUND');
    expect((await call('ev3_read_file')).files).toEqual([{ name: 'v1.2/' }]);
    expect(brick.storage.handles.size).toBe(0);
  });

  test('a file is not lost to a full brick, a cancelled call or a pulled cable', async () => {
    const { call, brick, hid, store, clock } = await start();
    const [path, content] = ['../prjs/a/b.txt', 'x'.repeat(50_000)];
    const replace = (signal?: AbortSignal) =>
      call('ev3_write_file', { name: 'a/b.txt', content, overwrite: true }, { signal });
    brick.storage.put(path, Buffer.from('old'));
    brick.storage.capacity = 100;
    await expectFailure(replace(), 'NO_SPACE');
    brick.storage.capacity = 1e6;
    const canceller = new AbortController();
    clock.after(80, () => canceller.abort());
    await expectFailure(replace(canceller.signal), 'CANCELLED');
    expect([String(brick.storage.files.get(path)), brick.storage.handles.size]).toEqual(['old', 0]);
    clock.after(80, () => hid.pullCable());
    await expectFailure(replace(), 'REPLY_LOST', /may be incomplete.*A copy of the old file/);
    expect(await store.read((await store.list('replaced/ev3')).at(-1) ?? '')).toBe('old');
  });

  test('a host writes no program and nothing outside the projects, and no file while motors run', async () => {
    const { call } = await start();
    for (const name of ['a/a.rbf', '../sys/a.txt', 'a/../../a.txt', `${'a'.repeat(30)}/${'b'.repeat(30)}.txt`])
      await expectFailure(call('ev3_write_file', { name, content: '' }), 'INVALID_ARGUMENT');
    await expectFailure(call('ev3_upload_file', { name: 'a/a.rbf', base64: '', overwrite: false }), 'UNKNOWN_TOOL');
    await call('ev3_run_motors', RUN);
    await expectFailure(call('ev3_read_file'), 'PORT_BUSY', /hears no stop/);
  });

  test.each([STOCK_ENV, {}])('with %j a program has the motors until a stop', async (env) => {
    const { call, person, host, inTime } = await start(env);
    await call('ev3_battery');
    await person('ev3_upload_file', { name: 'a/go.rbf', base64: PROGRAM.toString('base64'), overwrite: false });
    await person('ev3_upload_file', { name: 'a/text.rbf', base64: 'AAAA', overwrite: false });
    await expectFailure(call('ev3_start_program', { name: 'a/text.rbf' }), 'PROGRAM_NOT_STARTED');
    await expectFailure(call('ev3_start_program', { name: 'a/none.rbf' }), 'FILE_NOT_FOUND');
    await expectFailure(
      inTime(host({ EV3_MAX_SPEED: '50' }))('ev3_start_program', { name: 'a/go.rbf' }),
      'ACCESS_DENIED',
    );
    expect(await call('ev3_start_program', { name: 'a/go.rbf' })).toMatchObject({ ok: true, state: 'running' });
    await expectFailure(call('move_forward'), 'PROGRAM_RUNNING');
    await expectFailure(call('ev3_start_program', { name: 'a/go.rbf' }), 'PROGRAM_RUNNING');
    await call('stop');
    expect(await call('move_forward')).toMatchObject({ ok: true });
  });

  test("the person's STOP ends a program on a brick that is named but not connected, or that comes back", async () => {
    const { call, hub, clock, brick, hid } = await start();
    const stop = (env: Env) => clock.run(hub.stop(hub.join({ name: 'terminal', role: 'person', env, memory: {} })));
    const NXT = { NXT_CONNECTION: 'sim' };
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    brick.startProgram('../prjs/a/go.rbf');
    for (const env of [{ EV3_DRY_RUN: '1' }, { EV3_CONNECTION: 'nonsense' }, { EV3_CONNECTION: 'usb:001653FFFFFF' }])
      expect((await stop({ ...NXT, ...STOCK_ENV, ...env })).problems).toEqual([]);
    expect(hid.sent).toEqual([]);
    expect((await stop({ ...NXT, ...STOCK_ENV })).stopped).toContain('EV3 (usb)');
    expect(brick.program).toBeUndefined();

    brick.startProgram('../prjs/a/go.rbf');
    await call('ev3_battery');
    hid.pullCable();
    expect((await stop(NXT)).problems).toEqual([expect.stringMatching(/out of reach, and runs a program/)]);
    hid.bricks = [brick];
    await clock.advance(3000);
    expect(brick.program).toBeUndefined();
  });

  test('a stop at any moment of a start leaves no program running', async () => {
    const { call, host, clock, brick } = await start();
    const [rival] = [host({}, 'rival')];
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    await call('ev3_battery');
    for (let ms = 1; ms < 20; ms++) {
      const starting = rival.call('ev3_start_program', { name: 'a/go.rbf' });
      await clock.advance(ms);
      await Promise.all([call('stop'), starting.catch(() => {})]);
      await clock.advance(50);
      expect(brick.program, `after ${ms} ms`).toBeUndefined();
    }
  });

  test("a program from the brick's menu ends our move, and is left alone", async () => {
    const { call, clock, brick, states } = await start();
    brick.storage.put('../prjs/a/go.rbf', PROGRAM);
    clock.after(300, () => brick.update().startProgram('../prjs/a/go.rbf'));
    expect(await call('move_forward')).toMatchObject({ ok: false, reason: 'stopped' });
    expect(await call('robot_status')).toMatchObject({ program_running: true, firmware: 'V1.04H', host: 'usb' });
    await clock.advance(300);
    expect(states()).not.toContain('driven');
  });
});
