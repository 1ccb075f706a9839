// Plane geometry of lines and arcs.
import { radians, type Point } from '#shared/devices/siemens-nx/geometry';
import type { Curve } from '../model';

export type Arc = Extract<Curve, { type: 'arc' }>;
type Line = Extract<Curve, { type: 'line' }>;

/** Points this near each other, in the part's units, are one. */
export const TOUCHING = 1e-5;
/** Ends this near are joined, since people round the end of an arc to 7.071. */
export const JOINING = 1e-3;

export const gap = (a: Point, b: Point): number => Math.hypot(a.x - b.x, a.y - b.y);
export const isCircle = (curve: Curve): boolean => curve.type === 'arc' && curve.sweep === 360;

/** `share` runs from 0 at the start to 1 at the end. */
export function pointOn(curve: Curve, share: number): Point {
  if (curve.type === 'line') {
    const { start, end } = curve;
    return { x: start.x + (end.x - start.x) * share, y: start.y + (end.y - start.y) * share };
  }
  const angle = radians(curve.from + curve.sweep * share);
  return { x: curve.center.x + curve.radius * Math.cos(angle), y: curve.center.y + curve.radius * Math.sin(angle) };
}

export function pointsAlong(curve: Curve): Point[] {
  const pieces = curve.type === 'line' ? 1 : Math.ceil(curve.sweep / 5);
  return Array.from({ length: pieces + 1 }, (_, index) => pointOn(curve, index / pieces));
}

function isWithinSweep({ center, from, sweep }: Arc, { x, y }: Point): boolean {
  const degrees = (Math.atan2(y - center.y, x - center.x) * 180) / Math.PI;
  return (degrees - from + 720) % 360 <= sweep;
}

function shareNearest({ start, end }: Line, { x, y }: Point): number {
  return ((x - start.x) * (end.x - start.x) + (y - start.y) * (end.y - start.y)) / gap(start, end) ** 2;
}

function distanceTo(curve: Curve, point: Point): number {
  if (curve.type === 'line') return gap(point, pointOn(curve, Math.min(1, Math.max(0, shareNearest(curve, point)))));
  if (isWithinSweep(curve, point)) return Math.abs(gap(point, curve.center) - curve.radius);
  return Math.min(gap(point, pointOn(curve, 0)), gap(point, pointOn(curve, 1)));
}

/** Half of a chord at this distance from the centre. One that only grazes has no length. */
const halfChord = (radius: number, distance: number): number =>
  radius - Math.abs(distance) < TOUCHING / 100 ? 0 : Math.sqrt(radius ** 2 - distance ** 2);

/** Where the whole lines and circles meet, or come nearest. */
function candidates(a: Curve, b: Curve): Point[] {
  if (a.type === 'line' && b.type === 'line') {
    const side = ({ x, y }: Point): number =>
      (b.end.x - b.start.x) * (y - b.start.y) - (b.end.y - b.start.y) * (x - b.start.x);
    return side(a.start) === side(a.end) ? [] : [pointOn(a, side(a.start) / (side(a.start) - side(a.end)))];
  }
  if (b.type === 'line') return candidates(b, a);
  if (a.type === 'line') {
    const nearest = shareNearest(a, b.center);
    const half = halfChord(b.radius, gap(pointOn(a, nearest), b.center)) / gap(a.start, a.end);
    return [pointOn(a, nearest - half), pointOn(a, nearest + half)];
  }
  const apart = gap(a.center, b.center);
  if (apart === 0) return [];
  const [x, y] = [(b.center.x - a.center.x) / apart, (b.center.y - a.center.y) / apart];
  const along = (apart ** 2 + a.radius ** 2 - b.radius ** 2) / (2 * apart);
  const half = halfChord(a.radius, along);
  return [half, -half].map((aside) => ({
    x: a.center.x + along * x - aside * y,
    y: a.center.y + along * y + aside * x,
  }));
}

/** Points that two curves share. Ends and middles stand for a stretch where one lies on the other. */
export function meetings(a: Curve, b: Curve): Point[] {
  const marks = [a, b].flatMap((curve) => [0, 0.5, 1].map((share) => pointOn(curve, share)));
  return [...candidates(a, b), ...marks].filter(
    (point) => distanceTo(a, point) < TOUCHING && distanceTo(b, point) < TOUCHING,
  );
}

/** The least and greatest x, then y, of a box that holds the curve. */
export function boxOf(curve: Curve): [number, number, number, number] {
  if (curve.type === 'arc') {
    const { center, radius } = curve;
    return [center.x - radius, center.x + radius, center.y - radius, center.y + radius];
  }
  const { start, end } = curve;
  return [Math.min(start.x, end.x), Math.max(start.x, end.x), Math.min(start.y, end.y), Math.max(start.y, end.y)];
}

/** The signed angle that a curve covers, seen from a point that is not on it. */
export function angleSeenFrom(point: Point, curve: Curve): number {
  const isInCircle = curve.type === 'arc' && gap(point, curve.center) < curve.radius;
  if (isCircle(curve)) return isInCircle ? 2 * Math.PI : 0;
  const [start, end] = [pointOn(curve, 0), pointOn(curve, 1)];
  const [ax, ay, bx, by] = [start.x - point.x, start.y - point.y, end.x - point.x, end.y - point.y];
  const angle = Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
  // From inside its circle, an arc always runs counterclockwise.
  return isInCircle && angle < 0 ? angle + 2 * Math.PI : angle;
}
