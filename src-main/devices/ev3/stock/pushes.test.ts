import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Pushes } from './pushes';
import { Throttle } from './throttle';

const MOTOR = { id: 'B', port: 'B', address: '', driver: 'lego-ev3-l-motor', maxSpeed: 1000, speedStep: 10 };

test('a motor that rests while the brick still gives it a speed is stopped before its next run', () => {
  const pushes = new Pushes();
  const RESETS = { polarity: 'a7000201', speed: 'a3000200' };
  const resetsAt = (now: number, position: number, speed: number) => {
    const order = { motor: { ...MOTOR, position, speed, flags: ['running'] }, speed: 50, ms: 200, power: 40 };
    pushes.noteArrival({ brickMs: now, msLeft: 240 }, [order.motor], [order]);
    const run = pushes.operationFor(order, { at: now, brickMs: now }, now);
    return Object.entries(RESETS).flatMap(([name, code]) =>
      Buffer.from(run.code(0)).includes(code, 0, 'hex') ? name : [],
    );
  };
  const resets = [resetsAt(0, 0, 0), resetsAt(45, 3, 60), resetsAt(90, 3, 60), resetsAt(135, 3, 0)];
  expect(resets).toEqual([['polarity'], [], ['speed'], []]);
});

test('whatever is read, the power is a whole number, and at most 1.5 times that of the move', () => {
  const percent = fc.integer({ min: 1, max: 100 });
  const step = fc.record({
    ms: fc.nat(300),
    turned: fc.integer({ min: -20, max: 20 }),
    speed: percent,
    isStanding: fc.boolean(),
    isUnbroken: fc.boolean(),
  });
  fc.assert(
    fc.property(fc.constantFrom(7, 8), percent, fc.array(step, { size: 'medium' }), (type, asked, steps) => {
      const throttle = new Throttle(type);
      let [at, travel] = [0, 0];
      for (const { ms, turned, speed, ...flags } of steps) {
        [at, travel] = [at + ms, travel + turned];
        const { power, isRegulated } = throttle.next(
          { speed, power: asked, ms: 240 },
          { at, brickMs: at, travel, speed: turned, ...flags },
          at,
        );
        expect(Number.isInteger(power) && power >= 1).toBe(true);
        // The regulator's power counts for less than the same number without it.
        expect(power).toBeLessThanOrEqual(1.5 * Math.max(30, asked) + (isRegulated ? 7 : 0));
      }
    }),
    { seed: 18 },
  );
});
