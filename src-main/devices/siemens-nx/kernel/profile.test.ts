import fc from 'fast-check';
import { expect, test } from 'vitest';
import type { Point } from '#shared/devices/siemens-nx/geometry';
import type { Curve, Sketch } from '../model';
import { pathOf, regionsOf } from './profile';

const at = (x: number, y: number): Point => ({ x, y });
const sketch = (...curves: Curve[][]): Sketch => ({
  type: 'sketch',
  name: 'S',
  number: 1,
  plane: 'XY',
  curves: curves.flat(),
});
const line = (start: Point, end: Point): Curve[] => [{ type: 'line', start, end }];
const ring = (...corners: Point[]): Curve[] => corners.flatMap((end, index) => line(corners.at(index - 1) ?? end, end));
const box = (x: number, y: number, size: number): Curve[] =>
  ring(at(x, y), at(x + size, y), at(x + size, y + size), at(x, y + size));
const arc = (x: number, y: number, radius: number, from = 0, sweep = 360): Curve[] => [
  { type: 'arc', center: at(x, y), radius, from, sweep },
];

/** Corners at rising angles around a point never cross. The lines come in any order and direction. */
const stars = fc
  .array(fc.tuple(fc.integer({ min: 3, max: 50 }), fc.boolean()), { minLength: 4, maxLength: 16 })
  .chain((spokes) => {
    const turn = (2 * Math.PI) / spokes.length;
    const corners = spokes.map(([reach], index) => at(reach * Math.cos(index * turn), reach * Math.sin(index * turn)));
    const lines = corners.flatMap((end, index) => {
      const start = corners.at(index - 1) ?? end;
      return spokes[index]?.[1] ? line(end, start) : line(start, end);
    });
    return fc.shuffledSubarray(lines, { minLength: lines.length });
  });

test('any outline joins up around its hole, is open without a line, and crosses a circle on its edge', () => {
  fc.assert(
    fc.property(stars, (lines) => {
      const [region, ...others] = regionsOf(sketch(arc(0, 0, 1), lines));
      expect([region?.outline.length, region?.holes.length, others]).toEqual([lines.length, 1, []]);
      expect(region?.outline.every(({ start }, index, all) => all.at(index - 1)?.end === start)).toBe(true);
      expect(() => regionsOf(sketch(lines.slice(1)))).toThrow(/is open at/);
      const { x, y } = region?.outline[0]?.start ?? at(0, 0);
      expect(() => regionsOf(sketch(lines, arc(x, y, 0.5)))).toThrow(/crosses/);
    }),
    { seed: 9, numRuns: 60 },
  );
});

test.each([
  ['a bow tie', [ring(at(0, 0), at(4, 4), at(4, 0), at(0, 4))], /crosses or touches itself at \(2, 2\)/],
  ['a line drawn there and back', [ring(at(0, 0), at(4, 0))], /crosses/],
  ['a flat triangle', [ring(at(0, 0), at(4, 0), at(9, 0))], /crosses/],
  ['a line drawn twice', [box(0, 0, 4), line(at(0, 0), at(4, 0))], /branches/],
  ['boxes that share a corner', [box(0, 0, 4), box(4, 4, 4)], /branches at \(4, 4\)/],
  ['boxes that share part of a side', [box(0, 0, 4), box(4, 1, 2)], /touches/],
  ['a hole that grazes the side', [box(0, 0, 4), arc(2, 1, 1)], /touches itself at \(2, 0\)/],
  ['circles that cross', [arc(0, 0, 2), arc(1, 1, 2)], /crosses/],
  ['circles that touch inside', [arc(0, 0, 2), arc(0, 1, 1)], /touches itself at \(0, 2\)/],
  ['a circle drawn twice', [arc(0, 0, 2), arc(0, 0, 2)], /crosses/],
  [
    'an arc whose ends were typed to two places',
    [arc(0, 0, 10, 45, 270), line(at(7.07, 7.07), at(7.07, -7.07))],
    /open at \(7.07107, 7.07107\) and \(7.07, 7.07\)/,
  ],
  ['a gap of a hundredth', [line(at(0, 0), at(4, 0)), line(at(4, 0), at(0, 4)), line(at(0, 4), at(0, 0.01))], /open/],
])('%s is refused', (_, curves, why) => {
  expect(() => regionsOf(sketch(...curves))).toThrow(why);
});

test.each([
  ['nested boxes', [box(2, 2, 2), box(0, 0, 6), box(1, 1, 4), box(9, 0, 1)], [0, 1, 0]],
  ['two half circles around a hole on their chord', [arc(0, 0, 5, 0, 180), arc(0, 0, 5, -180, 180), arc(0, 0, 1)], [1]],
  [
    'a D, with one circle inside and one outside',
    [arc(0, 0, 5, 0, 180), line(at(5, 0), at(-5, 0)), arc(0, 3, 1), arc(0, -3, 1)],
    [1, 0],
  ],
  [
    'a rounded corner whose ends were typed to three places',
    [
      line(at(7.071, 7.071), at(0, 14.142)),
      line(at(0, 14.142), at(0, 0)),
      line(at(0, 0), at(10, 0)),
      arc(0, 0, 10, 0, 45),
    ],
    [0],
  ],
])('the holes of %s are found', (_, curves, holes) => {
  expect(regionsOf(sketch(...curves)).map((region) => region.holes.length)).toEqual(holes);
});

test('a guide is one path', () => {
  expect(pathOf(sketch(line(at(1, 0), at(2, 1)), line(at(1, 0), at(0, 0))))).toHaveLength(2);
  expect(() => pathOf(sketch(line(at(0, 0), at(1, 0)), line(at(2, 0), at(3, 0))))).toThrow(/not one connected/);
});
