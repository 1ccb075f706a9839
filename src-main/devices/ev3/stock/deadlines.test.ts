import fc from 'fast-check';
import { expect, test } from 'vitest';
import { VirtualClock } from '#main/platform/virtual-clock';
import { Deadlines } from './deadlines';
import { together, type Operation } from './protocol/operations';
import { decodeParameter } from './protocol/parameters';
import { endRunsAt, timedRun, type MotorRun } from './protocol/runs';
import { SimulatedStockEv3 } from './simulator/brick';
import { Cursor } from './simulator/cursor';
import { interpret } from './simulator/interpreter';

const deadlineOf = (ending: Operation) => decodeParameter(Buffer.from(ending.code(0)), 1).parameter as number;

function run(brick: SimulatedStockEv3, msLeft: number, order: Omit<MotorRun, 'port'>) {
  const command = together([endRunsAt(msLeft), timedRun({ port: 'B', ...order })]);
  interpret(new Cursor(Buffer.from(command.code(0)), Buffer.alloc(0)), brick);
}

test("whatever the delays and the brick's clock, no deadline lies more than 246 ms after its command left", () => {
  const trip = fc.record({ pause: fc.nat(3000), out: fc.nat(400), back: fc.nat(400) });
  const start = fc.oneof(fc.integer(), fc.constantFrom(2 ** 31 - 500, -500));
  fc.assert(
    fc.property(start, fc.constantFrom(0.9995, 1, 1.0005), fc.array(trip), (zero, rate, trips) => {
      const clock = new VirtualClock();
      const deadlines = new Deadlines(clock);
      const brickMs = () => Math.floor(zero + clock.now() * rate) | 0;
      for (const { pause, out, back } of trips) {
        const [asking, reply] = [deadlines.operation(), Buffer.alloc(4)];
        clock.holdUp(out);
        reply.writeInt32LE(brickMs());
        clock.holdUp(back);
        asking.read(reply);
        clock.holdUp(pause);
        const ahead = (deadlineOf(deadlines.ending()) - brickMs()) | 0;
        expect(ahead).toBeLessThanOrEqual(247);
        expect(ahead).toBeGreaterThanOrEqual(246 - back - 10);
      }
    }),
    { seed: 18, numRuns: 300 },
  );
});

test.each([-60_000, 60_000])('one reply makes up for a clock that was set by %i ms', (by) => {
  const deadlines = new Deadlines(new VirtualClock());
  for (const brickMs of [100_000, 100_000 + by]) deadlines.operation().read(Buffer.from(Int32Array.of(brickMs).buffer));
  expect(deadlineOf(deadlines.ending())).toBe(100_246 + by);
});

test('a run keeps its time while a load pulls the motor the other way', () => {
  const clock = new VirtualClock();
  const brick = new SimulatedStockEv3(clock);
  brick.motors.B.load = () => 100;
  run(brick, 500, { ms: 240, power: 20 });
  while (brick.update().motors.B.state === 'driven') clock.holdUp(1);
  expect(brick.motors.B.position).toBeLessThan(-100);
  expect(clock.now()).toBe(240);
});

test.each([
  [0, 1, 200],
  [0, 0, 0],
  [0, -7, 0],
  [60, 3, 200],
  [60, 2, 0],
  [410, 500, 200],
  [410, 60, 62],
  [410, 20, 0],
])('at %i °/s and %i° before its limit, a run of 200 ms drives for %i', (speed, left, expected) => {
  for (const way of [1, -1]) {
    const clock = new VirtualClock();
    const brick = new SimulatedStockEv3(clock);
    Object.assign(brick.motors.B, { speed: way * speed, position: 1000 });
    run(brick, 240, { ms: 200, power: way * 50, upTo: 1000 + way * left });
    while (brick.update().motors.B.state === 'driven') clock.holdUp(1);
    expect([clock.now(), brick.motors.B.state]).toEqual([expected, 'holding']);
  }
});

test('after its deadline, a run does not even brake, since no release would follow', () => {
  const brick = new SimulatedStockEv3(new VirtualClock());
  run(brick, -10, { ms: 200, power: 50, upTo: 0 });
  expect(brick.motors.B.state).toBe('coasting');
});

test.each([
  [500, 200, 200],
  [120, 200, 120],
  [4, 200, 4],
  [2, 200, 0],
  [-300, 200, 0],
])('with %i ms to its deadline, a run of %i ms drives for %i', (msLeft, ms, expected) => {
  const clock = new VirtualClock();
  const brick = new SimulatedStockEv3(clock);
  brick.motors.B.stop(true);
  run(brick, msLeft, { power: 50, speed: 50, ms, resets: 'speed' });
  while (brick.update().motors.B.state === 'driven') clock.holdUp(1);
  expect([clock.now(), brick.motors.B.state]).toEqual([expected, 'holding']);
});
